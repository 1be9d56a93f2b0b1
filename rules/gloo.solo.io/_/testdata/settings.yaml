apiVersion: gloo.solo.io/v1
kind: Settings
metadata:
  name: example
status:
  statuses: {}
