apiVersion: config.openshift.io/v1
kind: ClusterOperator
metadata:
  name: example
status:
  conditions:
  - type: Available
    status: 'True'
    reason: AsExpected
  - type: Progressing
    status: 'True'
    message: 1 of 3 nodes updated
