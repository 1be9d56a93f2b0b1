tests:
- inputPath: testdata/has-run.yaml
  now: '2026-01-01T03:00:00Z'
  healthStatus:
    status: Healthy
    message: Last ran at 2026-01-01T01:00:00Z
- inputPath: testdata/runs-fail.yaml
  now: '2026-01-01T03:00:00Z'
  healthStatus:
    status: Degraded
    message: No run has succeeded since 2026-01-01T01:00:00Z
