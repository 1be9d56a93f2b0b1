apiVersion: example.com/v1
kind: Widget
metadata:
  name: example
status:
  conditions:
  - type: Validated
    status: 'True'
  - type: Complete
    status: 'False'
    reason: SyncJob
