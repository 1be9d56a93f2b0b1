apiVersion: grafana.integreatly.org/v1beta1
kind: GrafanaDashboard
metadata:
  name: example
status:
  conditions:
  - type: DashboardSynchronized
    status: 'True'
    message: In place
