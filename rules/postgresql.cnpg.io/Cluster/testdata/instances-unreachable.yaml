apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata:
  name: example
spec:
  instances: 2
status:
  phase: 'Instance Status Extraction Error: HTTP communication issue'
