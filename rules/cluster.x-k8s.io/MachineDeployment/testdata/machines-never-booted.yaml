apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: example
spec:
  replicas: 2
status:
  conditions:
  - type: Available
    status: 'False'
    reason: NotAvailable
    message: 1 available replicas, at least 2 required
    lastTransitionTime: '2026-01-01T01:00:00Z'
  - type: ScalingUp
    status: 'False'
    reason: NotScalingUp
    lastTransitionTime: '2026-01-01T01:00:00Z'
  - type: MachinesReady
    status: 'False'
    reason: NotReady
    message: 'Machine b: waiting for its node'
    lastTransitionTime: '2026-01-01T01:00:00Z'
  phase: Running
  replicas: 2
  readyReplicas: 1
