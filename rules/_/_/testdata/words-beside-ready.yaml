apiVersion: example.com/v1
kind: Widget
metadata:
  name: example
status:
  conditions:
  - type: Ready
    status: 'True'
    message: All is well
  description: Warns when an export failed
  queue: OrderRejected
  failed: 2
  delivered: 90
  failedDeliveries: 2
  issues:
  - TICKET-4
  ignoredErrors:
  - timeout
