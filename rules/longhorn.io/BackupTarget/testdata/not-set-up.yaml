apiVersion: longhorn.io/v1beta2
kind: BackupTarget
metadata:
  name: example
spec:
  backupTargetURL: ''
status:
  conditions:
  - type: Unavailable
    status: 'True'
    reason: Unavailable
    message: backup target URL is empty
  available: false
