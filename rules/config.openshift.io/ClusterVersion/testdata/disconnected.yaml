apiVersion: config.openshift.io/v1
kind: ClusterVersion
metadata:
  name: example
status:
  conditions:
  - type: Available
    status: 'True'
    reason: AsExpected
  - type: RetrievedUpdates
    status: 'False'
    reason: RemoteFailed
