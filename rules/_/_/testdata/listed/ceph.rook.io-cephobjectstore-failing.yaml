apiVersion: ceph.rook.io/v1
kind: CephObjectStore
metadata:
  name: example
status:
  phase: Failure
