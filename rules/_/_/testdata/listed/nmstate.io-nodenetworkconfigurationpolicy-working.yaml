apiVersion: nmstate.io/v1
kind: NodeNetworkConfigurationPolicy
metadata:
  name: example
status:
  conditions:
  - type: Available
    status: 'True'
    message: In place
