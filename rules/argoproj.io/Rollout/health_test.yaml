tests:
- inputPath: testdata/no-status.yaml
  healthStatus:
    status: Progressing
    message: Waiting for the controller to report a status
- inputPath: testdata/healthy.yaml
  healthStatus:
    status: Healthy
    message: Healthy
- inputPath: testdata/progressing.yaml
  healthStatus:
    status: Progressing
    message: more replicas need to be updated
- inputPath: testdata/paused.yaml
  healthStatus:
    status: Suspended
    message: CanaryPauseStep
- inputPath: testdata/aborted.yaml
  healthStatus:
    status: Degraded
    message: 'RolloutAborted: metric failed'
- inputPath: testdata/old-generation.yaml
  healthStatus:
    status: Progressing
    message: Waiting for the controller to observe the latest spec
- inputPath: testdata/old-workload.yaml
  healthStatus:
    status: Progressing
    message: Waiting for the controller to observe the referenced workload
- inputPath: testdata/no-phase-stable.yaml
  healthStatus:
    status: Healthy
    message: Healthy
- inputPath: testdata/no-phase-canary.yaml
  healthStatus:
    status: Progressing
    message: The new version is not stable yet
- inputPath: testdata/no-phase-deadline.yaml
  healthStatus:
    status: Degraded
    message: timed out
- inputPath: testdata/resuming.yaml
  healthStatus:
    status: Progressing
    message: Resuming
- inputPath: testdata/being-analysed.yaml
  healthStatus:
    status: Progressing
    message: Being analysed
    openEnded: true
- inputPath: testdata/old-replicas-kept-for-traffic-routing.yaml
  healthStatus:
    status: Healthy
    message: Healthy
- inputPath: testdata/paused-and-down.yaml
  healthStatus:
    status: Degraded
    message: Paused, with no replica available
