apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: example
status:
  conditions:
  - type: Ready
    status: 'False'
    reason: SourceNotReady
    message: 'HelmChart ''a/b'' is not ready: latest generation of object has not been reconciled'
