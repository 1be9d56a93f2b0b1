apiVersion: ceph.rook.io/v1
kind: CephCluster
metadata:
  name: example
status:
  phase: Ready
  ceph:
    health: HEALTH_ERR
