tests:
- inputPath: testdata/no-status.yaml
  healthStatus:
    status: Progressing
    message: Waiting for the controller to report a status
- inputPath: testdata/enabled.yaml
  healthStatus:
    status: Healthy
    message: Enabled
- inputPath: testdata/invalid.yaml
  healthStatus:
    status: Degraded
    message: invalid schedule
- inputPath: testdata/paused.yaml
  healthStatus:
    status: Suspended
    message: Paused
- inputPath: testdata/paused-and-invalid.yaml
  healthStatus:
    status: Degraded
    message: bad schedule
- inputPath: testdata/missed.yaml
  now: '2026-01-01T03:00:00Z'
  healthStatus:
    status: Degraded
    message: The backup that was due at 2026-01-01 01:00 UTC has not started
- inputPath: testdata/skipped-on-resuming.yaml
  now: '2026-01-01T03:00:00Z'
  healthStatus:
    status: Healthy
    message: Enabled
- inputPath: testdata/paused-for-long.yaml
  now: '2026-01-01T03:00:00Z'
  healthStatus:
    status: Suspended
    message: Paused
