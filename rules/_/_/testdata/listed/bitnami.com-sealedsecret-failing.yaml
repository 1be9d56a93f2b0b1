apiVersion: bitnami.com/v1alpha1
kind: SealedSecret
metadata:
  name: example
status:
  conditions:
  - type: Synced
    status: 'False'
    reason: Failed
    message: Access denied
