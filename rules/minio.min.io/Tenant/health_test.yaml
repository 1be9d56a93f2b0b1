tests:
- inputPath: testdata/no-status.yaml
  healthStatus:
    status: Progressing
    message: Waiting for the controller to report a status
- inputPath: testdata/working.yaml
  healthStatus:
    status: Healthy
    message: Initialized
- inputPath: testdata/failing.yaml
  healthStatus:
    status: Degraded
    message: Health is red
- inputPath: testdata/provisioning.yaml
  healthStatus:
    status: Progressing
    message: Provisioning initial users
- inputPath: testdata/refused.yaml
  healthStatus:
    status: Degraded
    message: Pool Decommissioning Not Allowed
