now: "2026-01-01T03:00:00Z"
tests:
- inputPath: testdata/bare.yaml
  healthStatus:
    status: Progressing
    message: no status reported yet
- inputPath: testdata/ready.yaml
  healthStatus:
    status: Healthy
    message: ''
- inputPath: testdata/ready-never-restarts.yaml
  healthStatus:
    status: Healthy
    message: ''
- inputPath: testdata/native-sidecar.yaml
  healthStatus:
    status: Healthy
    message: ''
- inputPath: testdata/sidecar-stopped-after-failure.yaml
  healthStatus:
    status: Degraded
    message: container app failed, exit 3
- inputPath: testdata/init-succeeded-on-retry.yaml
  healthStatus:
    status: Healthy
    message: ''
- inputPath: testdata/lagging.yaml
  healthStatus:
    status: Progressing
    message: latest spec not yet seen by its controller
- inputPath: testdata/completed.yaml
  healthStatus:
    status: Healthy
    message: completed
- inputPath: testdata/one-container-completed.yaml
  healthStatus:
    status: Healthy
    message: running, some containers have completed
- inputPath: testdata/init-crash-loop.yaml
  healthStatus:
    status: Degraded
    message: init container migrate crash-loops, exit 1
- inputPath: testdata/crash-loop-waiting.yaml
  healthStatus:
    status: Degraded
    message: container app crash-loops, exit 2
- inputPath: testdata/crash-loop-terminated.yaml
  healthStatus:
    status: Degraded
    message: container app crash-loops, exit 2
- inputPath: testdata/crash-loop-running.yaml
  healthStatus:
    status: Degraded
    message: container app crash-loops, exit 2
- inputPath: testdata/crash-loop-briefly-ready.yaml
  healthStatus:
    status: Degraded
    message: container app crash-loops, exit 2
- inputPath: testdata/crash-loop-without-last-state.yaml
  healthStatus:
    status: Degraded
    message: container app crash-loops
- inputPath: testdata/crash-loop-on-failure.yaml
  healthStatus:
    status: Degraded
    message: container app crash-loops, OOM-killed
- inputPath: testdata/first-crash.yaml
  healthStatus:
    status: Degraded
    message: container app failed, exit 2
- inputPath: testdata/oom-killed-once.yaml
  healthStatus:
    status: Degraded
    message: container app was OOM-killed
- inputPath: testdata/oom-killed-once.yaml
  now: "2026-01-01T03:04:00Z"
  healthStatus:
    status: Healthy
    message: container app restarted, OOM-killed at 2026-01-01T02:59:00Z
- inputPath: testdata/restarted-by-reboot.yaml
  healthStatus:
    status: Healthy
    message: container app restarted 5 times, last exit 255 at 2026-01-01T02:59:00Z
- inputPath: testdata/image-not-found.yaml
  healthStatus:
    status: Degraded
    message: 'image checkout:1.43 not found: failed to resolve reference "registry.example/shop/checkout:1.43":
      not found'
- inputPath: testdata/image-back-off.yaml
  healthStatus:
    status: Degraded
    message: 'image checkout:1.43 cannot be pulled: Back-off pulling image "registry.example/shop/checkout:1.43"'
- inputPath: testdata/image-denied.yaml
  healthStatus:
    status: Degraded
    message: 'image checkout@0a1b2c3 access denied: failed to authorize: 401 Unauthorized'
- inputPath: testdata/secret-missing.yaml
  healthStatus:
    status: Degraded
    message: 'secret db not found, container app cannot start: secret "db" not found'
- inputPath: testdata/cannot-start.yaml
  healthStatus:
    status: Degraded
    message: 'container app cannot start: CreateContainerError'
- inputPath: testdata/new.yaml
  healthStatus:
    status: Progressing
    message: waiting to start
- inputPath: testdata/creating.yaml
  healthStatus:
    status: Progressing
    message: creating containers
- inputPath: testdata/initialising.yaml
  healthStatus:
    status: Progressing
    message: waiting for init container migrate
- inputPath: testdata/unschedulable.yaml
  healthStatus:
    status: Progressing
    message: 'unschedulable, not enough cpu: 0/3 nodes are available: 1 node(s) had untolerated taint(s),
      2 Insufficient cpu.'
- inputPath: testdata/unschedulable.yaml
  now: "2026-01-01T03:01:40Z"
  healthStatus:
    status: Degraded
    message: 'unschedulable, not enough cpu: 0/3 nodes are available: 1 node(s) had untolerated taint(s),
      2 Insufficient cpu.'
- inputPath: testdata/no-nodes.yaml
  healthStatus:
    status: Degraded
    message: 'unschedulable: no nodes available to schedule pods'
- inputPath: testdata/gated.yaml
  healthStatus:
    status: Suspended
    message: held by a scheduling gate
- inputPath: testdata/warming-up.yaml
  healthStatus:
    status: Progressing
    message: container app not ready
- inputPath: testdata/warming-up.yaml
  now: "2026-01-01T03:04:40Z"
  healthStatus:
    status: Degraded
    message: container app not ready
- inputPath: testdata/killed-by-liveness-probe.yaml
  healthStatus:
    status: Degraded
    message: container app not ready
- inputPath: testdata/lost-readiness.yaml
  healthStatus:
    status: Progressing
    message: container app fails its readiness probe
- inputPath: testdata/lost-readiness.yaml
  now: "2026-01-01T03:00:25Z"
  healthStatus:
    status: Degraded
    message: container app fails its readiness probe
- inputPath: testdata/readiness-gate.yaml
  healthStatus:
    status: Degraded
    message: 'readiness gate not met: corresponding condition of pod readiness gate "example.com/lb"
      does not exist.'
- inputPath: testdata/node-silent.yaml
  healthStatus:
    status: Degraded
    message: node stopped reporting
- inputPath: testdata/running-without-evidence.yaml
  healthStatus:
    status: Progressing
    message: not ready
- inputPath: testdata/wrong-types.yaml
  healthStatus:
    status: Progressing
    message: container ? not ready
- inputPath: testdata/phase-unknown.yaml
  healthStatus:
    status: Unknown
    message: state unknown
- inputPath: testdata/evicted.yaml
  healthStatus:
    status: Degraded
    message: 'evicted: The node was low on resource: memory.'
- inputPath: testdata/evicted-with-owner.yaml
  healthStatus:
    status: Suspended
    message: 'evicted: The node was low on resource: memory.'
- inputPath: testdata/node-shutdown.yaml
  healthStatus:
    status: Suspended
    message: 'stopped by node shutdown: Pod was terminated in response to imminent node shutdown.'
- inputPath: testdata/out-of-cpu.yaml
  healthStatus:
    status: Suspended
    message: refused by its node
- inputPath: testdata/disrupted.yaml
  healthStatus:
    status: Suspended
    message: 'evicted: PodGC: node no longer exists'
- inputPath: testdata/deadline.yaml
  healthStatus:
    status: Degraded
    message: ran past its deadline
- inputPath: testdata/failed.yaml
  healthStatus:
    status: Degraded
    message: container app failed, exit 3
- inputPath: testdata/failed-without-detail.yaml
  healthStatus:
    status: Degraded
    message: failed
- inputPath: testdata/all-cordoned.yaml
  healthStatus:
    status: Degraded
    message: 'unschedulable, nodes cordoned: 0/2 nodes are available: 2 node(s) were unschedulable.'
- inputPath: testdata/one-cordoned.yaml
  healthStatus:
    status: Degraded
    message: 'unschedulable, no node matches: 0/4 nodes are available: 1 node(s) were unschedulable, 3
      node(s) didn''t match Pod''s node affinity/selector.'
- inputPath: testdata/one-cordoned-others-unknown.yaml
  healthStatus:
    status: Degraded
    message: 'unschedulable: 0/4 nodes are available: 1 node(s) were unschedulable, 3 cannot allocate
      all claims.'
- inputPath: testdata/sidecar-outlives-job.yaml
  now: '2026-01-01T03:00:00Z'
  healthStatus:
    status: Healthy
    message: running, some containers have completed
- inputPath: testdata/sidecar-outlives-job.yaml
  now: '2026-01-01T03:04:00Z'
  healthStatus:
    status: Degraded
    message: 'sidecar db keeps the Job from ending: container work completed at 2026-01-01 02:58 UTC'
    reason: JobHeldBySidecar
- inputPath: testdata/second-worker-goes-on.yaml
  now: '2026-01-01T09:00:00Z'
  healthStatus:
    status: Healthy
    message: running, some containers have completed
