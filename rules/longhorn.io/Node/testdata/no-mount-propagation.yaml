apiVersion: longhorn.io/v1beta2
kind: Node
metadata:
  name: example
status:
  conditions:
  - type: Ready
    status: 'True'
  - type: MountPropagation
    status: 'False'
    reason: NoMountPropagationSupport
