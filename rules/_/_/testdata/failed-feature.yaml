apiVersion: example.com/v1
kind: Widget
metadata:
  name: example
status:
  conditions:
  - type: Ready
    status: 'True'
    message: All is well
  - type: Replication
    status: 'False'
    reason: ConnectionFailed
    message: cannot reach the peer
