apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: example
  namespace: app
spec:
  parentRefs:
  - name: main
status:
  parents:
  - parentRef:
      name: main
      kind: Gateway
      namespace: app
    conditions:
    - type: Accepted
      status: 'True'
      reason: Accepted
