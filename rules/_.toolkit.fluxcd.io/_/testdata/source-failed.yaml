apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: example
status:
  conditions:
  - type: Ready
    status: 'False'
    reason: SourceNotReady
    message: 'HelmChart ''a/b'' is not ready: no chart version found for b-9.9'
