apiVersion: v1
kind: Node
metadata:
  name: worker
  creationTimestamp: '2025-06-01T00:00:00Z'
status:
  conditions:
  - type: Ready
    status: 'True'
  - type: SysctlChanged
    status: 'True'
  - type: DeprecatedUsingV1Alpha2Cri
    status: 'True'
  - type: VMEventScheduled
    status: 'True'
  - type: EtcdIsVoter
    status: 'False'
  - type: KernelReady
    status: 'True'
  - type: KubeletProblem
    status: 'False'
  - type: NetworkNotReady
    status: 'False'
  - type: ScaleDown
    status: 'True'
