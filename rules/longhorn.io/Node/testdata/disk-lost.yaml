apiVersion: longhorn.io/v1beta2
kind: Node
metadata:
  name: example
status:
  conditions:
  - type: Ready
    status: 'True'
  diskStatus:
    ssd:
      conditions:
      - type: Ready
        status: 'False'
        reason: NoDiskInfo
        message: cannot read the disk
