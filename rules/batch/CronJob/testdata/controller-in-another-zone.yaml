apiVersion: batch/v1
kind: CronJob
metadata:
  name: backup
  creationTimestamp: '2025-06-01T00:00:00Z'
spec:
  schedule: 0 2 * * *
status:
  lastScheduleTime: '2026-01-01T07:00:00Z'
  lastSuccessfulTime: '2026-01-01T07:02:00Z'
