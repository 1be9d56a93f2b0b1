tests:
- inputPath: testdata/ready.yaml
  healthStatus:
    status: Healthy
    message: Ready
- inputPath: testdata/scaling.yaml
  healthStatus:
    status: Progressing
    message: Scaling up from 2 to 3
- inputPath: testdata/not-ready.yaml
  healthStatus:
    status: Degraded
    message: 2 machines are not ready
- inputPath: testdata/paused.yaml
  healthStatus:
    status: Suspended
    message: Reconciliation is paused
- inputPath: testdata/ready-but-not-updated.yaml
  healthStatus:
    status: Progressing
    message: 1 of 3 machines up to date
- inputPath: testdata/machines-booting.yaml
  now: '2026-01-01T03:00:00Z'
  healthStatus:
    status: Progressing
    message: 'Machine b: waiting for its node'
- inputPath: testdata/machines-never-booted.yaml
  now: '2026-01-01T03:00:00Z'
  healthStatus:
    status: Degraded
    message: 1 available replicas, at least 2 required
- inputPath: testdata/paused-with-lost-machines.yaml
  now: '2026-01-01T03:00:00Z'
  healthStatus:
    status: Degraded
    message: 1 available replicas, at least 2 required
- inputPath: testdata/template-missing.yaml
  healthStatus:
    status: Degraded
    message: Scaling up from 1 to 2 replicas is blocked because DockerMachineTemplate does not exist
