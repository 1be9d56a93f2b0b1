tests:
- inputPath: testdata/ready.yaml
  healthStatus:
    status: Healthy
    message: Certificate fetched
- inputPath: testdata/failed.yaml
  healthStatus:
    status: Degraded
    message: The order is invalid
- inputPath: testdata/pending.yaml
  healthStatus:
    status: Progressing
    message: Waiting on the order
- inputPath: testdata/no-status.yaml
  healthStatus:
    status: Progressing
    message: Waiting for approval
- inputPath: testdata/denied.yaml
  healthStatus:
    status: Degraded
    message: 'Denied: No policy allows it'
