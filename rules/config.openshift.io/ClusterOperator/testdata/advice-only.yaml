apiVersion: config.openshift.io/v1
kind: ClusterOperator
metadata:
  name: example
status:
  conditions:
  - type: Available
    status: 'True'
    reason: AsExpected
  - type: Upgradeable
    status: 'False'
    reason: InvalidCertsDetected
  - type: Disabled
    status: 'True'
    reason: UnsupportedPlatform
