apiVersion: longhorn.io/v1beta2
kind: Node
metadata:
  name: example
status:
  conditions:
  - type: Ready
    status: 'True'
  - type: Multipathd
    status: 'False'
    reason: MultipathdIsRunning
  - type: KernelModulesLoaded
    status: 'False'
    reason: KernelModulesNotLoaded
