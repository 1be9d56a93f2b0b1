apiVersion: cluster.x-k8s.io/v1beta2
kind: MachineDeployment
metadata:
  name: example
spec:
  replicas: 2
status:
  conditions:
  - type: ScalingUp
    status: 'True'
    reason: ScalingUp
    message: Scaling up from 1 to 2 replicas is blocked because DockerMachineTemplate does not exist
  phase: ScalingUp
