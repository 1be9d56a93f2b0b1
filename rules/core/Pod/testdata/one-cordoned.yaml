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
    message: '0/4 nodes are available: 1 node(s) were unschedulable, 3 node(s) didn''t match Pod''s node
      affinity/selector.'
    lastTransitionTime: '2026-01-01T02:00:00Z'
