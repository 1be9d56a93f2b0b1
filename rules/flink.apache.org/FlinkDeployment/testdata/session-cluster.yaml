apiVersion: flink.apache.org/v1beta1
kind: FlinkDeployment
metadata:
  name: example
status:
  jobManagerDeploymentStatus: READY
  jobStatus: {}
