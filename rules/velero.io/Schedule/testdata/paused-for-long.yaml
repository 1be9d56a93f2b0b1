apiVersion: velero.io/v1
kind: Schedule
metadata:
  name: example
spec:
  schedule: 0 1 * * *
  paused: true
status:
  phase: Enabled
  lastBackup: '2025-12-31T01:00:00Z'
