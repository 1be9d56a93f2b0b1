apiVersion: longhorn.io/v1beta2
kind: Volume
metadata:
  name: example
status:
  state: attached
  robustness: healthy
  restoreRequired: true
