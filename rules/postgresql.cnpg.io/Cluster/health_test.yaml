tests:
- inputPath: testdata/no-status.yaml
  healthStatus:
    status: Progressing
    message: Waiting for the controller to report a status
- inputPath: testdata/healthy.yaml
  healthStatus:
    status: Healthy
    message: Cluster in healthy state
- inputPath: testdata/new-replica.yaml
  healthStatus:
    status: Progressing
    message: Creating a new replica
- inputPath: testdata/failing-over.yaml
  healthStatus:
    status: Degraded
    message: 'Failing over: from db-1 to db-2'
- inputPath: testdata/archiving-fails.yaml
  healthStatus:
    status: Degraded
    message: bucket not found
- inputPath: testdata/hibernated.yaml
  healthStatus:
    status: Suspended
    message: Hibernated
- inputPath: testdata/supervised-update.yaml
  healthStatus:
    status: Suspended
    message: Waiting for user action
- inputPath: testdata/backup-fails.yaml
  healthStatus:
    status: Degraded
    message: bucket not found
- inputPath: testdata/disk-full.yaml
  healthStatus:
    status: Degraded
    message: Not enough disk space
- inputPath: testdata/instances-unreachable.yaml
  healthStatus:
    status: Degraded
    message: 'Instance Status Extraction Error: HTTP communication issue'
- inputPath: testdata/archiving-fails-while-waiting.yaml
  healthStatus:
    status: Degraded
    message: exit status 4
- inputPath: testdata/down-while-waiting.yaml
  healthStatus:
    status: Degraded
    message: 'No instance is ready: Waiting for user action'
- inputPath: testdata/different-system-ids.yaml
  healthStatus:
    status: Degraded
    message: Instances report different IDs
- inputPath: testdata/no-system-id-yet.yaml
  healthStatus:
    status: Progressing
    message: Setting up primary
