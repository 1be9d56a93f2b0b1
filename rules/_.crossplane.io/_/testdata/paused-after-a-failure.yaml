apiVersion: sqs.aws.crossplane.io/v1beta1
kind: Queue
metadata:
  name: example
spec:
  forProvider:
    region: x
status:
  conditions:
  - type: Synced
    status: 'False'
    reason: ReconcilePaused
  - type: LastAsyncOperation
    status: 'False'
    reason: ApplyFailure
    message: access denied
