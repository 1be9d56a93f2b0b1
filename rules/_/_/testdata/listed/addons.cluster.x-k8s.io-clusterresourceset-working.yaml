apiVersion: addons.cluster.x-k8s.io/v1beta2
kind: ClusterResourceSet
metadata:
  name: example
status:
  conditions:
  - type: ResourcesApplied
    status: 'True'
    message: In place
