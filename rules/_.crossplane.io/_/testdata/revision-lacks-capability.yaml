apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
metadata:
  name: example
status:
  conditions:
  - type: Synced
    status: 'True'
    reason: ReconcileSuccess
  - type: ValidPipeline
    status: 'False'
    reason: MissingCapabilities
    message: function fill cannot compose
