apiVersion: example.com/v1
kind: Widget
metadata:
  name: example
status:
  conditions:
  - type: Ready
    status: Unknown
    reason: Reconciling
    message: Reconciling
  - type: Reconciling
    status: 'True'
    message: Reconciling
  - type: AddressAssigned
    status: Unknown
    message: Asked the pool for an address
