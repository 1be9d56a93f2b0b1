tests:
- inputPath: testdata/no-status.yaml
  healthStatus:
    status: Progressing
    message: Waiting for the controller to report a status
- inputPath: testdata/advice-only.yaml
  healthStatus:
    status: Healthy
    message: AsExpected
- inputPath: testdata/degraded.yaml
  healthStatus:
    status: Degraded
    message: The route does not answer
- inputPath: testdata/unavailable.yaml
  healthStatus:
    status: Degraded
    message: No pod is ready
- inputPath: testdata/updating.yaml
  healthStatus:
    status: Progressing
    message: 1 of 3 nodes updated
