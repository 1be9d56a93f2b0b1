apiVersion: kafka.strimzi.io/v1beta2
kind: Kafka
metadata:
  name: example
  annotations:
    strimzi.io/pause-reconciliation: 'true'
status:
  conditions:
  - type: NotReady
    status: 'True'
    reason: TimeoutException
    message: A broker did not start
