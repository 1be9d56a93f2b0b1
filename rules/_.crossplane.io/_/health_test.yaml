tests:
- inputPath: testdata/no-status.yaml
  healthStatus:
    status: Progressing
    message: Waiting for the controller to report a status
- inputPath: testdata/available.yaml
  healthStatus:
    status: Healthy
    message: Available
- inputPath: testdata/creating.yaml
  healthStatus:
    status: Progressing
    message: Creating
- inputPath: testdata/ready-but-not-synced.yaml
  healthStatus:
    status: Degraded
    message: access denied
- inputPath: testdata/paused.yaml
  healthStatus:
    status: Suspended
    message: Reconciliation is paused
- inputPath: testdata/package-healthy.yaml
  healthStatus:
    status: Healthy
    message: HealthyPackageRevision
- inputPath: testdata/package-unpacking.yaml
  healthStatus:
    status: Progressing
    message: UnpackingPackage
- inputPath: testdata/package-cannot-unpack.yaml
  healthStatus:
    status: Degraded
    message: 'cannot unpack package: not found'
- inputPath: testdata/package-unhealthy.yaml
  healthStatus:
    status: Degraded
    message: UnhealthyPackageRevision
- inputPath: testdata/inactive-revision.yaml
  healthStatus: {}
- inputPath: testdata/composition.yaml
  healthStatus: {}
- inputPath: testdata/package-awaits-activation.yaml
  healthStatus:
    status: Progressing
    message: InactivePackageRevision
- inputPath: testdata/unresolved-dependencies.yaml
  healthStatus:
    status: Degraded
    message: DependencyResolutionFailed
- inputPath: testdata/composition-revision.yaml
  healthStatus:
    status: Healthy
    message: ValidPipeline
- inputPath: testdata/revision-lacks-capability.yaml
  healthStatus:
    status: Degraded
    message: function fill cannot compose
- inputPath: testdata/operation-done.yaml
  healthStatus:
    status: Healthy
    message: PipelineSuccess
- inputPath: testdata/operation-running.yaml
  healthStatus:
    status: Progressing
    message: PipelineRunning
    openEnded: true
- inputPath: testdata/operation-failed.yaml
  healthStatus:
    status: Degraded
    message: failure limit of 5 reached
- inputPath: testdata/cron-operation.yaml
  healthStatus:
    status: Healthy
    message: ScheduleActive
- inputPath: testdata/cron-operation-invalid.yaml
  healthStatus:
    status: Degraded
    message: expected 5 fields
- inputPath: testdata/watch-failed.yaml
  healthStatus:
    status: Degraded
    message: no such kind
- inputPath: testdata/watch-paused.yaml
  healthStatus:
    status: Suspended
    message: Reconciliation is paused
- inputPath: testdata/inactive-definition.yaml
  healthStatus: {}
- inputPath: testdata/paused-after-a-failure.yaml
  healthStatus:
    status: Degraded
    message: access denied
