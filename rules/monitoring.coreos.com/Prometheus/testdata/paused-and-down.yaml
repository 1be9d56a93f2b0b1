apiVersion: monitoring.coreos.com/v1
kind: Prometheus
metadata:
  name: example
spec:
  paused: true
status:
  conditions:
  - type: Available
    status: 'False'
    reason: NoPodReady
    lastTransitionTime: '2026-01-01T01:00:00Z'
