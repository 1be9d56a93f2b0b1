apiVersion: example.com/v1
kind: Widget
metadata:
  name: example
status:
  conditions:
  - type: Ready
    status: 'True'
  - type: Error
    status: Unknown
    reason: Init
    message: Not looked at
