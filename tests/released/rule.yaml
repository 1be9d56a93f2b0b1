apiVersion: fleettui.io/v1alpha1
kind: GlobalHealthValidation
metadata:
  name: two-replicas
spec:
  clusterSelector:
    matchLabels: {env: prod}
  resourceSelector: {group: apps, version: v1, kind: Deployment}
  evaluateCEL:
  - name: two-replicas
    rule: resource.spec.replicas >= 2
