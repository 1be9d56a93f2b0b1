tests:
- inputPath: testdata/accepted.yaml
  healthStatus:
    status: Healthy
    message: Accepted
- inputPath: testdata/pending.yaml
  healthStatus:
    status: Progressing
    message: Pending
- inputPath: testdata/rejected-by-one.yaml
  healthStatus:
    status: Degraded
    message: domain conflict
- inputPath: testdata/listener-option.yaml
  healthStatus: {}
