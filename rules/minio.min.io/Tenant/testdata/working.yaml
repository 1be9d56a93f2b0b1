apiVersion: minio.min.io/v2
kind: Tenant
metadata:
  name: example
status:
  currentState: Initialized
  healthStatus: green
