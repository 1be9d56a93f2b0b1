apiVersion: batch/v1
kind: CronJob
metadata:
  name: backup
  creationTimestamp: '2025-06-01T00:00:00Z'
spec:
  schedule: 0 6 * * *
  timeZone: America/New_York
status:
  lastScheduleTime: '2026-10-31T10:00:00Z'
  lastSuccessfulTime: '2026-10-31T10:02:00Z'
