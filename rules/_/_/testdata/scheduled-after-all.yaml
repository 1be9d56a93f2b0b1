apiVersion: example.com/v1
kind: Widget
metadata:
  name: example
status:
  phase: Running
  conditions:
  - type: Unschedulable
    status: 'True'
    message: no room
    lastTransitionTime: '2026-01-01T01:00:00Z'
  - type: Scheduled
    status: 'True'
    lastTransitionTime: '2026-01-01T02:00:00Z'
