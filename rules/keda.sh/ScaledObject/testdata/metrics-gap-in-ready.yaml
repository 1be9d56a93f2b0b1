apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: example
status:
  conditions:
  - type: Ready
    status: 'False'
    reason: HPAMetricsUnavailable
    message: no metrics yet
