tests:
- inputPath: testdata/ready.yaml
  healthStatus:
    status: Healthy
    message: secret synced
- inputPath: testdata/no-status.yaml
  healthStatus:
    status: Progressing
    message: Waiting for the controller to report a status
- inputPath: testdata/failed.yaml
  healthStatus:
    status: Degraded
    message: could not get secret data
- inputPath: testdata/store-invalid.yaml
  healthStatus:
    status: Degraded
    message: unable to validate store
- inputPath: testdata/no-secret-to-merge-into.yaml
  healthStatus:
    status: Degraded
    message: 'The Secret to merge into does not exist: secret will not be created due to CreationPolicy=Merge'
- inputPath: testdata/deleted-at-the-provider.yaml
  healthStatus:
    status: Degraded
    message: 'The provider no longer has the secret: secret deleted due to DeletionPolicy=Delete'
