apiVersion: longhorn.io/v1beta2
kind: Volume
metadata:
  name: example
status:
  state: detached
  robustness: unknown
  cloneStatus:
    state: failed
