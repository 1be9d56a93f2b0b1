apiVersion: k8s.mariadb.com/v1alpha1
kind: MariaDB
metadata:
  name: example
status:
  conditions:
  - type: Ready
    status: 'False'
    reason: Failed
    message: Access denied
