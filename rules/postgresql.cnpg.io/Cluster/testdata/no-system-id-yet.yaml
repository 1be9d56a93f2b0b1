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
    reason: NotFound
  phase: Setting up primary
