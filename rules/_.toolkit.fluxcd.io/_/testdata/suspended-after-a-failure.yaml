apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: example
  generation: 2
spec:
  suspend: true
status:
  conditions:
  - type: Ready
    status: 'False'
    reason: UpgradeFailed
    message: The upgrade timed out
    observedGeneration: 1
  observedGeneration: 1
