apiVersion: example.com/v1
kind: Widget
metadata:
  name: example
spec:
  suspend: true
status:
  conditions:
  - type: Ready
    status: 'False'
    reason: FetchFailed
    message: no such bucket
