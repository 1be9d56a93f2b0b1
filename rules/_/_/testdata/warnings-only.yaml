apiVersion: example.com/v1
kind: Widget
metadata:
  name: example
status:
  conditions:
  - type: AllReplicasReady
    status: 'True'
  - type: NoWarnings
    status: 'False'
    reason: MemoryRequestAndLimitDifferent
