apiVersion: ops.crossplane.io/v1alpha1
kind: WatchOperation
metadata:
  name: example
status:
  conditions:
  - type: Synced
    status: 'True'
    reason: ReconcileSuccess
  - type: Watching
    status: 'False'
    reason: WatchFailed
    message: no such kind
