apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata:
  name: example
spec:
  instances: 2
status:
  conditions:
  - type: ContinuousArchiving
    status: 'False'
    reason: ContinuousArchivingFailing
    message: exit status 4
  phase: Waiting for user action
  instances: 2
  readyInstances: 2
