apiVersion: batch/v1
kind: CronJob
metadata:
  name: backup
  creationTimestamp: '2025-06-01T00:00:00Z'
spec:
  schedule: 0 3 * * *
  startingDeadlineSeconds: 3600
status:
  lastScheduleTime: '2025-12-31T03:00:00Z'
  lastSuccessfulTime: '2025-12-31T03:02:00Z'
