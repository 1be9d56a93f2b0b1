apiVersion: sql.cnrm.cloud.google.com/v1beta1
kind: SQLInstance
metadata:
  name: example
status:
  conditions:
  - type: Ready
    status: 'True'
    message: In place
