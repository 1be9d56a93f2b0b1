apiVersion: kyverno.io/v2
kind: ClusterCleanupPolicy
metadata:
  name: example
spec:
  schedule: '*/10 * * * *'
status:
  lastExecutionTime: '2026-01-01T01:00:00Z'
