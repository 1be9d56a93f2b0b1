apiVersion: batch/v1
kind: CronJob
metadata:
  name: backup
  creationTimestamp: '2025-06-01T00:00:00Z'
spec:
  schedule: '*/30 * * * *'
  concurrencyPolicy: Forbid
  startingDeadlineSeconds: 60
status:
  lastScheduleTime: '2026-01-01T02:00:00Z'
  lastSuccessfulTime: '2026-01-01T02:40:00Z'
