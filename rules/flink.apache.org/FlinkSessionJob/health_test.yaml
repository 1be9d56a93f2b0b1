tests:
- inputPath: testdata/running.yaml
  healthStatus:
    status: Healthy
    message: RUNNING
- inputPath: testdata/failed.yaml
  healthStatus:
    status: Degraded
    message: 'Job: FAILED'
