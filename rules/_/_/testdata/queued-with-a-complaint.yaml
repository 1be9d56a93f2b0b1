apiVersion: example.com/v1
kind: Widget
metadata:
  name: example
status:
  conditions:
  - type: Admitted
    status: 'False'
    reason: Pending
    message: couldn't find room yet
