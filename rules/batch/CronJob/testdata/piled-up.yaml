apiVersion: batch/v1
kind: CronJob
metadata:
  name: backup
  creationTimestamp: '2025-06-01T00:00:00Z'
spec:
  schedule: '@hourly'
status:
  active:
  - kind: Job
    name: backup-0
  - kind: Job
    name: backup-1
  - kind: Job
    name: backup-2
  - kind: Job
    name: backup-3
  lastScheduleTime: '2026-01-01T03:00:00Z'
  lastSuccessfulTime: '2025-12-31T23:05:00Z'
