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
