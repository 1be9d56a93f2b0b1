apiVersion: promoter.argoproj.io/v1alpha1
kind: ControllerConfiguration
metadata:
  name: example
status:
  conditions:
  - type: Ready
    status: 'False'
    reason: ReconciliationError
    message: cannot be read
