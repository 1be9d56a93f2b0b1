apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: fleettui
  namespace: $namespace
  labels: {app.kubernetes.io/name: fleettui}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: fleettui}
  endpoints:
  - port: metrics
    interval: 30s
    # Otherwise the exporter's own namespace would displace that of each object.
    honorLabels: true
