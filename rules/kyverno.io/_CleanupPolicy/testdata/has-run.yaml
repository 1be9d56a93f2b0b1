apiVersion: kyverno.io/v2
kind: CleanupPolicy
metadata:
  name: example
spec:
  schedule: 0 1 * * *
status:
  lastExecutionTime: '2026-01-01T01:00:00Z'
