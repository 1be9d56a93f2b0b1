apiVersion: velero.io/v1
kind: Schedule
metadata:
  name: example
spec:
  paused: true
status:
  phase: FailedValidation
  validationErrors:
  - bad schedule
