apiVersion: example.com/v1
kind: WidgetJob
metadata:
  name: example
status:
  conditions:
  - type: Complete
    status: 'True'
    message: 9 files copied, 0 files failed
