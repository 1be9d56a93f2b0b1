apiVersion: cilium.io/v2
kind: CiliumLoadBalancerIPPool
metadata:
  name: example
status:
  conditions:
  - type: cilium.io/PoolConflict
    status: 'True'
    reason: cidr_overlap
    message: It overlaps pool b
