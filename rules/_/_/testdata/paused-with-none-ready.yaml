apiVersion: example.com/v1
kind: Widget
metadata:
  name: example
spec:
  paused: true
  replicas: 3
status:
  conditions:
  - type: Ready
    status: 'False'
  readyReplicas: 0
