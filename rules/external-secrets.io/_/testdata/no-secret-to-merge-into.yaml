apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata:
  name: example
status:
  conditions:
  - type: Ready
    status: 'True'
    reason: SecretMissing
    message: secret will not be created due to CreationPolicy=Merge
