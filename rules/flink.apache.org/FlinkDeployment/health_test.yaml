tests:
- inputPath: testdata/no-status.yaml
  healthStatus:
    status: Progressing
    message: Waiting for the controller to report a status
- inputPath: testdata/session-cluster.yaml
  healthStatus:
    status: Healthy
    message: READY
- inputPath: testdata/finished.yaml
  healthStatus:
    status: Healthy
    message: FINISHED
- inputPath: testdata/suspended.yaml
  healthStatus:
    status: Suspended
    message: The job is suspended
- inputPath: testdata/error.yaml
  healthStatus:
    status: Degraded
    message: The image cannot be pulled
- inputPath: testdata/rolled-back.yaml
  healthStatus:
    status: Degraded
    message: The new spec did not become stable, and was rolled back
