apiVersion: example.com/v1
kind: Widget
metadata:
  name: example
spec:
  hibernate: true
  replicas: 3
status:
  conditions:
  - type: Ready
    status: 'False'
    reason: NoPodsFound
  readyReplicas: 0
