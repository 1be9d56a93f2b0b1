apiVersion: acme.cert-manager.io/v1
kind: Challenge
metadata:
  name: example
status:
  state: valid
  presented: true
  processing: true
  reason: Successfully authorized domain
