apiVersion: onepassword.com/v1
kind: OnePasswordItem
metadata:
  name: example
status:
  conditions:
  - type: Ready
    status: 'True'
    message: In place
