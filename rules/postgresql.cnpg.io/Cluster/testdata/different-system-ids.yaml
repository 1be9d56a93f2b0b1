apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata:
  name: example
spec:
  instances: 2
status:
  conditions:
  - type: ConsistentSystemID
    status: 'False'
    reason: Mismatch
    message: Instances report different IDs
  phase: Cluster in healthy state
  instances: 2
  readyInstances: 2
