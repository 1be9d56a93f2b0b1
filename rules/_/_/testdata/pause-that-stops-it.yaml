apiVersion: example.com/v1
kind: Widget
metadata:
  name: example
spec:
  pause: true
  replicas: 3
status:
  state: paused
  readyReplicas: 0
