apiVersion: projectcontour.io/v1
kind: HTTPProxy
metadata:
  name: example
status:
  currentStatus: invalid
