now: '2026-01-01T03:00:00Z'
tests:
- inputPath: testdata/ready.yaml
  healthStatus:
    status: Healthy
    message: Policy is ready for reporting.
- inputPath: testdata/not-ready.yaml
  healthStatus:
    status: Degraded
    message: missing permission to list pods
- inputPath: testdata/no-status.yaml
  healthStatus:
    status: Progressing
    message: Waiting for DeletingPolicy status
- inputPath: testdata/old-generation.yaml
  healthStatus:
    status: Progressing
    message: Waiting for DeletingPolicy status to reflect latest generation
- inputPath: testdata/has-run.yaml
  healthStatus:
    status: Healthy
    message: Last ran at 2026-01-01T01:00:00Z
- inputPath: testdata/just-created.yaml
  healthStatus:
    status: Progressing
    message: Waiting for DeletingPolicy status
- inputPath: testdata/before-first-run.yaml
  healthStatus:
    status: Healthy
    message: Waiting for its first scheduled run
- inputPath: testdata/before-first-named-run.yaml
  healthStatus:
    status: Healthy
    message: Waiting for its first scheduled run
- inputPath: testdata/first-run-overdue.yaml
  healthStatus:
    status: Degraded
    message: No scheduled run has succeeded
- inputPath: testdata/runs-fail.yaml
  now: '2026-01-01T03:00:00Z'
  healthStatus:
    status: Degraded
    message: No run has succeeded since 2025-12-29T01:00:00Z
