apiVersion: config.openshift.io/v1
kind: ClusterOperator
metadata:
  name: example
status:
  conditions:
  - type: Available
    status: 'True'
    reason: AsExpected
  - type: Degraded
    status: 'True'
    reason: RouteHealth_FailedGet
    message: The route does not answer
