apiVersion: config.openshift.io/v1
kind: ClusterVersion
metadata:
  name: example
status:
  conditions:
  - type: Available
    status: 'True'
    reason: AsExpected
  - type: Progressing
    status: 'True'
  - type: Failing
    status: 'True'
    message: Operator dns is degraded
