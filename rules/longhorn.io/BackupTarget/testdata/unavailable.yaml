apiVersion: longhorn.io/v1beta2
kind: BackupTarget
metadata:
  name: example
spec:
  backupTargetURL: nfs://store/backups
status:
  conditions:
  - type: Unavailable
    status: 'True'
    reason: Unavailable
    message: cannot mount the share
  available: false
