apiVersion: longhorn.io/v1beta2
kind: Volume
metadata:
  name: example
spec:
  dataLocality: best-effort
status:
  state: attached
  robustness: healthy
  conditions:
  - type: Scheduled
    status: 'False'
    reason: LocalReplicaSchedulingFailure
