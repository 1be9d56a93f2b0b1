tests:
- inputPath: testdata/drifted.yaml
  healthStatus:
    status: Healthy
    message: Ready
- inputPath: testdata/registering.yaml
  healthStatus:
    status: Progressing
    message: Registered=Unknown
- inputPath: testdata/launch-fails.yaml
  healthStatus:
    status: Degraded
    message: not authorized
- inputPath: testdata/disrupted.yaml
  healthStatus:
    status: Progressing
    message: 'Being replaced: Underutilized'
- inputPath: testdata/joining-in-v1beta1.yaml
  healthStatus:
    status: Progressing
    message: NodeNotFound
- inputPath: testdata/inconsistent.yaml
  healthStatus:
    status: Degraded
    message: ConsistencyCheckFailed
- inputPath: testdata/waiting-to-register.yaml
  healthStatus:
    status: Progressing
    message: Node not registered with cluster
