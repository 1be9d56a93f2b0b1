tests:
- inputPath: testdata/disconnected.yaml
  healthStatus:
    status: Healthy
    message: AsExpected
- inputPath: testdata/upgrading.yaml
  healthStatus:
    status: Progressing
    message: Working towards the next release
    openEnded: true
- inputPath: testdata/failing.yaml
  healthStatus:
    status: Degraded
    message: Operator dns is degraded
- inputPath: testdata/release-refused.yaml
  healthStatus:
    status: Degraded
    message: The image is not signed
- inputPath: testdata/invalid.yaml
  healthStatus:
    status: Degraded
    message: the cluster ID is not a UUID
