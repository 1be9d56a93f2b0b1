apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: example
status:
  conditions:
  - type: Ready
    status: 'True'
    reason: ScaledObjectReady
  - type: HPAActive
    status: 'False'
    reason: FailedGetExternalMetric
    message: no metrics
    lastTransitionTime: '2026-01-01T01:00:00Z'
