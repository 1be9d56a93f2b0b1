apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: example
  namespace: app
spec:
  parentRefs:
  - name: main
  - name: main
    namespace: dmz
status:
  parents:
  - parentRef:
      name: main
    conditions:
    - type: Accepted
      status: 'True'
      reason: Accepted
