tests:
- inputPath: testdata/working.yaml
  healthStatus:
    status: Healthy
    message: resolved
- inputPath: testdata/overlap.yaml
  healthStatus:
    status: Degraded
    message: It overlaps pool b
