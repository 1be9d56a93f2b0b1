apiVersion: example.com/v1
kind: Widget
metadata:
  name: example
status:
  conditions:
  - type: Ready
    status: 'False'
    reason: ComponentsFailed
    message: Some components failed
  - type: DatabaseReady
    status: 'False'
    reason: LoginFailed
    message: The password is refused
