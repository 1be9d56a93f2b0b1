apiVersion: cilium.io/v2
kind: CiliumLoadBalancerIPPool
metadata:
  name: example
status:
  conditions:
  - type: cilium.io/PoolConflict
    status: 'False'
    reason: resolved
  - type: cilium.io/IPsAvailable
    status: Unknown
    reason: noreason
    message: '12'
