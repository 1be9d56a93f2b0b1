apiVersion: onepassword.com/v1
kind: OnePasswordItem
metadata:
  name: example
status:
  conditions:
  - type: Ready
    status: 'False'
    reason: Failed
    message: Access denied
