apiVersion: flagger.app/v1beta1
kind: Canary
metadata:
  name: example
status:
  phase: Succeeded
