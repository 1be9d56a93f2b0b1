tests:
- inputPath: testdata/no-status.yaml
  healthStatus:
    status: Progressing
    message: Waiting for the controller to report a status
- inputPath: testdata/promoted.yaml
  healthStatus:
    status: Healthy
    message: ReconciliationSuccess
- inputPath: testdata/promoting.yaml
  healthStatus:
    status: Progressing
    message: 'prod: A change is waiting to be promoted'
- inputPath: testdata/check-fails.yaml
  healthStatus:
    status: Degraded
    message: 'smoke: failure'
- inputPath: testdata/soaking.yaml
  healthStatus:
    status: Progressing
    message: 'prod: pending'
- inputPath: testdata/carries-a-failure.yaml
  healthStatus:
    status: Healthy
    message: ReconciliationSuccess
- inputPath: testdata/selects-nothing.yaml
  healthStatus:
    status: Degraded
    message: The selector matches no Application
- inputPath: testdata/configuration.yaml
  healthStatus: {}
- inputPath: testdata/proposed-check-fails.yaml
  healthStatus:
    status: Degraded
    message: 'smoke: failure'
- inputPath: testdata/shared-gate-fails.yaml
  healthStatus:
    status: Degraded
    message: 'live: failure'
- inputPath: testdata/revert.yaml
  healthStatus: {}
- inputPath: testdata/configuration-failed.yaml
  healthStatus:
    status: Degraded
    message: cannot be read
