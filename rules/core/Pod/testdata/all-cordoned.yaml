apiVersion: v1
kind: Pod
metadata:
  name: app
spec:
  restartPolicy: Never
status:
  phase: Pending
  conditions:
  - type: PodScheduled
    status: 'False'
    reason: Unschedulable
    message: '0/2 nodes are available: 2 node(s) were unschedulable.'
    lastTransitionTime: '2026-01-01T02:00:00Z'
