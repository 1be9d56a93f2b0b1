apiVersion: v1
kind: Node
metadata:
  name: worker
  creationTimestamp: '2025-06-01T00:00:00Z'
status:
  conditions:
  - type: Ready
    status: 'True'
  - type: example.com/GPUHealthy
    status: 'False'
    message: 7 of 8 found
