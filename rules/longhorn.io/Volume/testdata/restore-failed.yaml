apiVersion: longhorn.io/v1beta2
kind: Volume
metadata:
  name: example
status:
  state: detached
  robustness: faulted
  conditions:
  - type: Restore
    status: 'False'
    reason: RestoreFailure
    message: the backup is gone
