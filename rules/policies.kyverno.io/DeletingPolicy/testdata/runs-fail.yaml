apiVersion: policies.kyverno.io/v1beta1
kind: DeletingPolicy
metadata:
  name: example
spec:
  schedule: 0 1 * * *
status:
  lastExecutionTime: '2025-12-29T01:00:00Z'
