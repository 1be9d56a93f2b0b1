apiVersion: example.com/v1
kind: Widget
metadata:
  name: example
status:
  conditions:
  - type: Installed
    status: 'True'
  - type: Progressing
    status: 'True'
    reason: Retrying
    message: error resolving the bundle
