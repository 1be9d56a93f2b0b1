contexts: [prod, stag*]
rules: [rule.yaml]
stuckAfter: 45m
theme: light
metrics-max-objects: 500
clusters:
  prod:
    labels: {env: prod}
    namespaces: [shop]
    managed: fleet/prod
nodeHealthCheck:
  maxUnhealthy: 40%
  nodeStartupTimeout: 15m
  unhealthyConditions:
  - {type: Ready, status: "False", duration: 5m}
  - {type: Ready, status: Unknown, duration: 5m}
nodeGroups:
  spot: {maxUnhealthy: 2}
keys:
  logs: L
  yaml: ["y", f3]
  clusters: "8"
