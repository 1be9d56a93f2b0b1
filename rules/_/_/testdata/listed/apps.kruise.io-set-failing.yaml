apiVersion: apps.kruise.io/v1alpha1
kind: CloneSet
metadata:
  name: example
status:
  conditions:
  - type: FailedScale
    status: 'True'
    message: Quota exceeded
