tests:
- inputPath: testdata/no-status.yaml
  healthStatus:
    status: Progressing
    message: Waiting for the controller to report a status
- inputPath: testdata/ready-with-warning.yaml
  healthStatus:
    status: Healthy
    message: Ready is True
- inputPath: testdata/creating.yaml
  healthStatus:
    status: Progressing
    message: Creating
- inputPath: testdata/failed.yaml
  healthStatus:
    status: Degraded
    message: Exceeded timeout
- inputPath: testdata/paused.yaml
  healthStatus:
    status: Suspended
    message: ReconciliationPaused is True
- inputPath: testdata/topic-failed.yaml
  healthStatus:
    status: Degraded
    message: Cannot decrease partitions
- inputPath: testdata/rebalancing.yaml
  healthStatus:
    status: Progressing
    message: Rebalancing is True
- inputPath: testdata/mirror-task-failed.yaml
  healthStatus:
    status: Degraded
    message: 'Task 0: TimeoutException'
- inputPath: testdata/unmanaged.yaml
  healthStatus:
    status: Suspended
    message: Unmanaged is True
- inputPath: testdata/rebalance-template.yaml
  healthStatus: {}
- inputPath: testdata/asked-to-pause.yaml
  healthStatus:
    status: Suspended
    message: Reconciliation is paused
- inputPath: testdata/connector-no-status.yaml
  healthStatus:
    status: Progressing
    message: Waiting for the controller to report a status
- inputPath: testdata/connector-running.yaml
  healthStatus:
    status: Healthy
    message: Ready is True
- inputPath: testdata/connector-task-failed.yaml
  healthStatus:
    status: Degraded
    message: 'Task 0: Connection refused'
- inputPath: testdata/connector-paused.yaml
  healthStatus:
    status: Suspended
    message: The connector is paused
- inputPath: testdata/asked-to-pause-after-a-failure.yaml
  healthStatus:
    status: Degraded
    message: A broker did not start
- inputPath: testdata/task-unassigned.yaml
  healthStatus:
    status: Progressing
    message: Task 0 is unassigned
