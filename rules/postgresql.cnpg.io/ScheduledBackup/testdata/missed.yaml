apiVersion: postgresql.cnpg.io/v1
kind: ScheduledBackup
metadata:
  name: example
status:
  nextScheduleTime: '2026-01-01T01:00:00Z'
