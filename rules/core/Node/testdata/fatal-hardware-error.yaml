apiVersion: v1
kind: Node
metadata:
  name: worker
  creationTimestamp: '2025-06-01T00:00:00Z'
status:
  conditions:
  - type: Ready
    status: 'True'
  - type: CperHardwareErrorFatal
    status: 'True'
    message: memory
