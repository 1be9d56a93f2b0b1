apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: example
spec:
  parentRefs:
  - name: main
status:
  parents:
  - parentRef:
      name: old
    conditions:
    - type: Accepted
      status: 'False'
      reason: NoMatchingParent
  - parentRef:
      name: main
    conditions:
    - type: Accepted
      status: 'True'
      reason: Accepted
