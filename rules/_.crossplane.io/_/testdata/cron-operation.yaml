apiVersion: ops.crossplane.io/v1alpha1
kind: CronOperation
metadata:
  name: example
status:
  conditions:
  - type: Synced
    status: 'True'
    reason: ReconcileSuccess
  - type: Scheduling
    status: 'True'
    reason: ScheduleActive
