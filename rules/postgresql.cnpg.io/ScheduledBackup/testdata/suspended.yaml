apiVersion: postgresql.cnpg.io/v1
kind: ScheduledBackup
metadata:
  name: example
spec:
  suspend: true
status:
  nextScheduleTime: '2026-01-01T01:00:00Z'
