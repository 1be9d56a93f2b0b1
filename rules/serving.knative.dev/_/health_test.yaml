tests:
- inputPath: testdata/ready.yaml
  healthStatus:
    status: Healthy
    message: Ready is True
- inputPath: testdata/deploying.yaml
  healthStatus:
    status: Progressing
    message: RevisionMissing
- inputPath: testdata/failed.yaml
  healthStatus:
    status: Degraded
    message: Unable to fetch image
- inputPath: testdata/scaled-to-zero.yaml
  healthStatus:
    status: Healthy
    message: Ready is True
- inputPath: testdata/waiting-for-a-part.yaml
  healthStatus:
    status: Progressing
    message: Waiting for the load balancer
