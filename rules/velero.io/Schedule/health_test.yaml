tests:
- inputPath: testdata/no-status.yaml
  healthStatus:
    status: Progressing
    message: Waiting for the controller to report a status
- inputPath: testdata/enabled.yaml
  healthStatus:
    status: Healthy
    message: Enabled
- inputPath: testdata/invalid.yaml
  healthStatus:
    status: Degraded
    message: invalid schedule
- inputPath: testdata/paused.yaml
  healthStatus:
    status: Suspended
    message: Paused
- inputPath: testdata/paused-and-invalid.yaml
  healthStatus:
    status: Degraded
    message: bad schedule
