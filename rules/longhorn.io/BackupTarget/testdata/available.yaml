apiVersion: longhorn.io/v1beta2
kind: BackupTarget
metadata:
  name: example
spec:
  backupTargetURL: nfs://store/backups
status:
  available: true
