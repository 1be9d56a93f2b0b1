apiVersion: config.openshift.io/v1
kind: ClusterOperator
metadata:
  name: example
