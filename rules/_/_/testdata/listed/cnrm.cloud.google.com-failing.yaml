apiVersion: sql.cnrm.cloud.google.com/v1beta1
kind: SQLInstance
metadata:
  name: example
status:
  conditions:
  - type: Ready
    status: 'False'
    reason: Failed
    message: Access denied
