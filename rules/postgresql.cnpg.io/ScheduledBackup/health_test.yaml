tests:
- inputPath: testdata/no-status.yaml
  healthStatus:
    status: Progressing
    message: Waiting for the controller to report a status
- inputPath: testdata/on-time.yaml
  now: '2026-01-01T03:00:00Z'
  healthStatus:
    status: Healthy
    message: Scheduled
- inputPath: testdata/suspended.yaml
  now: '2026-01-01T03:00:00Z'
  healthStatus:
    status: Suspended
    message: No backups are scheduled
- inputPath: testdata/missed.yaml
  now: '2026-01-01T03:00:00Z'
  healthStatus:
    status: Degraded
    message: The backup that was due at 2026-01-01 01:00 UTC has not started
