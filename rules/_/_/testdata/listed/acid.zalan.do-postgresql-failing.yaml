apiVersion: acid.zalan.do/v1
kind: postgresql
metadata:
  name: example
status:
  PostgresClusterStatus: SyncFailed
