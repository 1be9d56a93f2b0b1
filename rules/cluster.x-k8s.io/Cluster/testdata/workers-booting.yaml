apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: example
status:
  conditions:
  - type: Available
    status: 'False'
    reason: NotAvailable
    message: '* WorkersAvailable: pool a is short'
    lastTransitionTime: '2026-01-01T02:59:00Z'
  - type: WorkersAvailable
    status: 'False'
    reason: NotAvailable
    message: pool a is short
    lastTransitionTime: '2026-01-01T02:59:00Z'
  - type: ScalingUp
    status: 'False'
    reason: NotScalingUp
    lastTransitionTime: '2026-01-01T02:59:00Z'
  phase: Provisioned
