tests:
- inputPath: testdata/advice-only.yaml
  healthStatus:
    status: Healthy
    message: Ready is True
- inputPath: testdata/down.yaml
  healthStatus:
    status: Degraded
    message: ManagerPodDown
- inputPath: testdata/disk-lost.yaml
  healthStatus:
    status: Degraded
    message: 'Disk ssd: cannot read the disk'
- inputPath: testdata/no-mount-propagation.yaml
  healthStatus:
    status: Degraded
    message: NoMountPropagationSupport
