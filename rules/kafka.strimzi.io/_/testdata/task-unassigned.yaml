apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaConnector
metadata:
  name: example
status:
  conditions:
  - type: Ready
    status: 'True'
  connectorStatus:
    connector:
      state: RUNNING
    tasks:
    - id: 0
      state: UNASSIGNED
