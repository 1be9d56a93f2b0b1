apiVersion: v1
kind: Pod
metadata:
  name: app
  ownerReferences:
  - kind: Job
    name: app
    controller: true
spec:
  restartPolicy: Never
status:
  phase: Running
  conditions:
  - type: Ready
    status: 'False'
  containerStatuses:
  - name: work
    image: work:1
    ready: false
    state:
      terminated:
        exitCode: 0
        finishedAt: '2026-01-01T02:58:00Z'
  - name: db
    image: registry.test/cloud-sql-proxy:2
    ready: true
    state:
      running: {}
