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
    status: 'False'
    reason: PipelineError
    message: failure limit of 5 reached
