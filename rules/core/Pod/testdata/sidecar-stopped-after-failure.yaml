apiVersion: v1
kind: Pod
metadata: {name: export, namespace: shop}
spec: {restartPolicy: Never}
status:
  phase: Failed
  initContainerStatuses:
  - name: proxy
    state:
      terminated: {exitCode: 143, reason: Error, finishedAt: "2025-06-01T10:00:04Z"}
  containerStatuses:
  - name: app
    state:
      terminated: {exitCode: 3, reason: Error, finishedAt: "2025-06-01T10:00:00Z"}
