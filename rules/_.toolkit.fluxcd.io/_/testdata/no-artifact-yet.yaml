apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: example
status:
  conditions:
  - type: Ready
    status: 'False'
    reason: ArtifactFailed
    message: Source artifact not found, retrying in 30s
