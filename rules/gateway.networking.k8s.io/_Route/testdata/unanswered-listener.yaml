apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: example
  namespace: app
spec:
  parentRefs:
  - name: main
    sectionName: http
  - name: main
    sectionName: https
status:
  parents:
  - parentRef:
      name: main
      sectionName: http
    conditions:
    - type: Accepted
      status: 'True'
      reason: Accepted
