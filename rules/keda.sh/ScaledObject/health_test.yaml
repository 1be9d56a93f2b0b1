tests:
- inputPath: testdata/no-status.yaml
  healthStatus:
    status: Progressing
    message: Waiting for the controller to report a status
- inputPath: testdata/idle.yaml
  healthStatus:
    status: Healthy
    message: ScaledObjectReady
- inputPath: testdata/failed.yaml
  healthStatus:
    status: Degraded
    message: bad trigger
- inputPath: testdata/paused.yaml
  healthStatus:
    status: Suspended
    message: ScaledObjectPaused
- inputPath: testdata/fallback.yaml
  healthStatus:
    status: Degraded
    message: A trigger is falling back
- inputPath: testdata/some-triggers-fail.yaml
  healthStatus:
    status: Degraded
    message: PartialTriggerError
- inputPath: testdata/pinned-by-annotation.yaml
  healthStatus:
    status: Suspended
    message: Paused by an annotation
- inputPath: testdata/one-direction-paused.yaml
  healthStatus:
    status: Healthy
    message: ScaledObjectReady
- inputPath: testdata/one-direction-paused-and-falling-back.yaml
  healthStatus:
    status: Degraded
    message: FallbackExists
- inputPath: testdata/metrics-gap.yaml
  now: '2026-01-01T03:00:00Z'
  healthStatus:
    status: Progressing
    message: no metrics yet
- inputPath: testdata/metrics-gone.yaml
  now: '2026-01-01T03:00:00Z'
  healthStatus:
    status: Degraded
    message: no metrics
- inputPath: testdata/metrics-gap-in-ready.yaml
  healthStatus:
    status: Progressing
    message: no metrics yet
