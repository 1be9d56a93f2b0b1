tests:
- inputPath: testdata/no-status.yaml
  healthStatus:
    status: Progressing
    message: Waiting for the controller to report a status
- inputPath: testdata/available.yaml
  healthStatus:
    status: Healthy
    message: Provisioned
- inputPath: testdata/provisioning.yaml
  healthStatus:
    status: Progressing
    message: Waiting for the control plane
- inputPath: testdata/unreachable.yaml
  healthStatus:
    status: Degraded
    message: Remote connection probe failed
- inputPath: testdata/rolling-out.yaml
  healthStatus:
    status: Progressing
    message: Rolling out 2 machines
- inputPath: testdata/paused.yaml
  healthStatus:
    status: Suspended
    message: Reconciliation is paused
- inputPath: testdata/v1beta1-ready.yaml
  healthStatus:
    status: Healthy
    message: Provisioned
- inputPath: testdata/v1beta1-provisioning.yaml
  healthStatus:
    status: Progressing
    message: WaitingForInfrastructure
- inputPath: testdata/v1beta1-ready-beside-error.yaml
  healthStatus:
    status: Degraded
    message: bad variable
- inputPath: testdata/workers-booting.yaml
  now: '2026-01-01T03:00:00Z'
  healthStatus:
    status: Progressing
    message: pool a is short
- inputPath: testdata/control-plane-lost-after-scaling.yaml
  now: '2026-01-01T03:00:00Z'
  healthStatus:
    status: Degraded
    message: '* ControlPlaneAvailable: etcd has no quorum'
