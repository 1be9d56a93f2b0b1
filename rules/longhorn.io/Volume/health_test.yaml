tests:
- inputPath: testdata/attached.yaml
  healthStatus:
    status: Healthy
    message: attached
- inputPath: testdata/detached.yaml
  healthStatus:
    status: Healthy
    message: detached
- inputPath: testdata/faulted.yaml
  healthStatus:
    status: Degraded
    message: 'Faulted: no replica is usable'
- inputPath: testdata/attaching.yaml
  healthStatus:
    status: Progressing
    message: attaching
- inputPath: testdata/no-room-for-a-replica.yaml
  healthStatus:
    status: Degraded
    message: 'Too few healthy replicas: insufficient storage'
- inputPath: testdata/restore-failed.yaml
  healthStatus:
    status: Degraded
    message: the backup is gone
- inputPath: testdata/no-backing-image.yaml
  healthStatus:
    status: Degraded
    message: GetBackingImageFailed
- inputPath: testdata/clone-failed.yaml
  healthStatus:
    status: Degraded
    message: Cloning failed
- inputPath: testdata/restoring.yaml
  healthStatus:
    status: Progressing
    message: Restoring from a backup
- inputPath: testdata/standby.yaml
  healthStatus:
    status: Healthy
    message: attached
- inputPath: testdata/no-local-replica.yaml
  healthStatus:
    status: Healthy
    message: attached
