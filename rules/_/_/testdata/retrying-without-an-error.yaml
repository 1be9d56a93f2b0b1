apiVersion: example.com/v1
kind: Widget
metadata:
  name: example
status:
  conditions:
  - type: Progressing
    status: 'True'
    reason: Retrying
    message: waiting for the catalog
