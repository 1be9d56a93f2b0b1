apiVersion: example.com/v1
kind: WidgetRun
metadata:
  name: example
status:
  conditions:
  - type: Succeeded
    status: 'True'
  triesStatus:
  - conditions:
    - type: Succeeded
      status: 'False'
      reason: Failed
