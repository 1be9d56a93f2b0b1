apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: example
status:
  conditions:
  - type: Ready
    status: Unknown
  - type: RoutesReady
    status: Unknown
    reason: Uninitialized
    message: Waiting for the load balancer
