apiVersion: config.openshift.io/v1
kind: ClusterOperator
metadata:
  name: example
status:
  conditions:
  - type: Available
    status: 'False'
    reason: NoReplicas
    message: No pod is ready
  - type: Progressing
    status: 'True'
