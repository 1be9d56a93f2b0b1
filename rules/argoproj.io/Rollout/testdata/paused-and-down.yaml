apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata:
  name: example
spec:
  replicas: 2
status:
  conditions:
  - type: Available
    status: 'False'
    reason: AvailableReason
  phase: Paused
  stableRS: abc
