apiVersion: external-secrets.io/v1
kind: ExternalSecret
metadata:
  name: example
status:
  conditions:
  - type: Ready
    status: 'True'
    reason: SecretDeleted
    message: secret deleted due to DeletionPolicy=Delete
