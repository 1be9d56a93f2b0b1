apiVersion: ops.crossplane.io/v1alpha1
kind: CronOperation
metadata:
  name: example
status:
  conditions:
  - type: Scheduling
    status: 'False'
    reason: ScheduleInvalid
    message: expected 5 fields
