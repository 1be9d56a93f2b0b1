apiVersion: karpenter.sh/v1
kind: NodeClaim
metadata:
  name: example
status:
  conditions:
  - type: Ready
    status: Unknown
    reason: ReconcilingDependents
    message: Initialized=Unknown, Registered=Unknown
  - type: Initialized
    status: Unknown
    reason: NodeNotFound
    message: Node not registered with cluster
  - type: Launched
    status: 'True'
  - type: Registered
    status: Unknown
    reason: NodeNotFound
    message: Node not registered with cluster
