apiVersion: example.com/v1
kind: Widget
metadata:
  name: example
status:
  conditions:
  - type: Ready
    status: 'True'
    message: All is well
  - type: DualStack
    status: 'False'
    reason: NotSupported
  - type: Upgradeable
    status: 'False'
    reason: UnsupportedOverride
  - type: Tuned
    status: 'False'
    reason: LimitInvalid
    severity: Warning
