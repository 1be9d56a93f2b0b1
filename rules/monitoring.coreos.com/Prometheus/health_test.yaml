now: '2026-01-01T03:00:00Z'
tests:
- inputPath: testdata/available.yaml
  healthStatus:
    status: Healthy
    message: Available is True
- inputPath: testdata/restarting.yaml
  healthStatus:
    status: Progressing
    message: SomePodsNotReady
- inputPath: testdata/pods-down.yaml
  healthStatus:
    status: Degraded
    message: NoPodReady
- inputPath: testdata/paused.yaml
  healthStatus:
    status: Suspended
    message: Reconciliation is paused
- inputPath: testdata/no-status.yaml
  healthStatus:
    status: Progressing
    message: Waiting for the controller to report a status
- inputPath: testdata/not-reconciled.yaml
  healthStatus:
    status: Degraded
    message: bad scrape config
- inputPath: testdata/paused-and-down.yaml
  now: '2026-01-01T03:00:00Z'
  healthStatus:
    status: Degraded
    message: NoPodReady
