apiVersion: config.openshift.io/v1
kind: ClusterVersion
metadata:
  name: example
status:
  conditions:
  - type: Invalid
    status: 'True'
    message: the cluster ID is not a UUID
  - type: Available
    status: 'True'
  - type: Failing
    status: 'False'
  - type: Progressing
    status: 'False'
