now: "2026-01-01T03:00:00Z"
tests:
- inputPath: testdata/bare.yaml
  healthStatus:
    status: Progressing
    message: no status reported yet
- inputPath: testdata/ready.yaml
  healthStatus:
    status: Healthy
    message: ready
- inputPath: testdata/cordoned.yaml
  healthStatus:
    status: Suspended
    message: cordoned
- inputPath: testdata/silent-and-cordoned.yaml
  healthStatus:
    status: Degraded
    message: 'kubelet silent: Kubelet stopped posting node status.'
- inputPath: testdata/joining.yaml
  healthStatus:
    status: Progressing
    message: 'network plugin not ready: container runtime network not ready: cni plugin not initialized'
- inputPath: testdata/joining.yaml
  now: "2026-01-01T03:04:40Z"
  healthStatus:
    status: Degraded
    message: 'network plugin not ready: container runtime network not ready: cni plugin not initialized'
- inputPath: testdata/lost-network-while-new.yaml
  healthStatus:
    status: Degraded
    message: 'network plugin not ready: container runtime network not ready: cni plugin not initialized'
- inputPath: testdata/not-ready.yaml
  healthStatus:
    status: Degraded
    message: 'not ready: KubeletNotReady'
- inputPath: testdata/no-route-yet.yaml
  healthStatus:
    status: Progressing
    message: 'network unavailable: NoRouteCreated'
- inputPath: testdata/no-route-yet.yaml
  now: "2026-01-01T03:04:40Z"
  healthStatus:
    status: Degraded
    message: 'network unavailable: NoRouteCreated'
- inputPath: testdata/disk-pressure.yaml
  healthStatus:
    status: Degraded
    message: 'low on disk: kubelet has disk pressure'
- inputPath: testdata/problem-detector.yaml
  healthStatus:
    status: Degraded
    message: FrequentKubeletRestart
- inputPath: testdata/agent-fault.yaml
  healthStatus:
    status: Degraded
    message: 'storage fault (IODelays): the disk is slow'
- inputPath: testdata/agent-starting.yaml
  now: '2026-01-01T03:00:00Z'
  healthStatus:
    status: Progressing
    message: 'networking fault (IPAMDNotReady): not up'
- inputPath: testdata/agent-starting.yaml
  now: '2026-01-01T03:04:00Z'
  healthStatus:
    status: Degraded
    message: 'networking fault (IPAMDNotReady): not up'
- inputPath: testdata/fatal-hardware-error.yaml
  healthStatus:
    status: Degraded
    message: 'fatal hardware error: memory'
- inputPath: testdata/own-health-check.yaml
  healthStatus:
    status: Degraded
    message: 'GPUHealthy is False: 7 of 8 found'
- inputPath: testdata/informative-conditions.yaml
  healthStatus:
    status: Healthy
    message: ready
