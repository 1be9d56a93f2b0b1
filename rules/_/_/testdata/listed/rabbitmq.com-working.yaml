apiVersion: rabbitmq.com/v1beta1
kind: Queue
metadata:
  name: example
status:
  conditions:
  - type: Ready
    status: 'True'
    message: In place
