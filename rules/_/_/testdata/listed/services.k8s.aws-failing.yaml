apiVersion: s3.services.k8s.aws/v1alpha1
kind: Bucket
metadata:
  name: example
status:
  conditions:
  - type: ACK.Terminal
    status: 'True'
    message: The name is taken
