apiVersion: v1
kind: Node
metadata:
  name: worker
  creationTimestamp: '2026-01-01T02:58:00Z'
status:
  conditions:
  - type: Ready
    status: 'True'
  - type: NetworkingReady
    status: 'False'
    reason: IPAMDNotReady
    message: not up
    lastTransitionTime: '2026-01-01T02:58:00Z'
