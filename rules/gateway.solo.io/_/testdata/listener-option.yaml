apiVersion: gateway.solo.io/v1
kind: ListenerOption
metadata:
  name: example
status:
  statuses: {}
