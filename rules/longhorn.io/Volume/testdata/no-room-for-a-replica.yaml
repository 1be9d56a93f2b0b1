apiVersion: longhorn.io/v1beta2
kind: Volume
metadata:
  name: example
status:
  conditions:
  - type: Scheduled
    status: 'False'
    reason: ReplicaSchedulingFailure
    message: insufficient storage
  state: attached
  robustness: degraded
