apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata:
  name: example
status:
  applicationState:
    state: FAILED
