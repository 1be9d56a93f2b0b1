apiVersion: flink.apache.org/v1beta1
kind: FlinkDeployment
metadata:
  name: example
status:
  jobManagerDeploymentStatus: ERROR
  error: '{"type":"DeploymentFailedException","message":"The image cannot be pulled","additionalMetadata":{}}'
