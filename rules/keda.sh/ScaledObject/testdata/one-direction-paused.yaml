apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: example
  annotations:
    autoscaling.keda.sh/paused-scale-out: 'true'
status:
  conditions:
  - type: Ready
    status: 'True'
    reason: ScaledObjectReady
  - type: Paused
    status: 'True'
    reason: ScaledObjectPaused
