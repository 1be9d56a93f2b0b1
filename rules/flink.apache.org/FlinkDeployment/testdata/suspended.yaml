apiVersion: flink.apache.org/v1beta1
kind: FlinkDeployment
metadata:
  name: example
spec:
  job:
    state: suspended
status:
  jobManagerDeploymentStatus: MISSING
  jobStatus:
    state: FINISHED
