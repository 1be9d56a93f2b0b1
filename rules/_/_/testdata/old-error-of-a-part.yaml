apiVersion: example.com/v1
kind: Widget
metadata:
  name: example
status:
  conditions:
  - type: Ready
    status: 'True'
    message: All is well
  index:
    state: Ready
    errorMessage: not started yet
