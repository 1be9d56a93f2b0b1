apiVersion: batch/v1
kind: CronJob
metadata:
  name: backup
  creationTimestamp: '2025-06-01T00:00:00Z'
spec:
  schedule: 30 2 * * *
  timeZone: Europe/Berlin
status:
  lastScheduleTime: '2026-03-28T01:30:00Z'
  lastSuccessfulTime: '2026-03-28T01:32:00Z'
