apiVersion: apps.kruise.io/v1alpha1
kind: CloneSet
metadata:
  name: example
status:
  replicas: 2
  readyReplicas: 2
