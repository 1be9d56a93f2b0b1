apiVersion: ops.crossplane.io/v1alpha1
kind: Operation
metadata:
  name: example
status:
  conditions:
  - type: Synced
    status: 'True'
    reason: ReconcileSuccess
  - type: Succeeded
    status: Unknown
    reason: PipelineRunning
