apiVersion: example.com/v1
kind: Widget
metadata:
  name: example
  generation: 2
spec:
  paused: true
  replicas: 3
status:
  readyReplicas: 3
  updatedReplicas: 1
  observedGeneration: 1
