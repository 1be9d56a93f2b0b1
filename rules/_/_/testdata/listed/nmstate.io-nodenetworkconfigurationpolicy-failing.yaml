apiVersion: nmstate.io/v1
kind: NodeNetworkConfigurationPolicy
metadata:
  name: example
status:
  conditions:
  - type: Available
    status: 'False'
    reason: Failed
    message: Access denied
