apiVersion: example.com/v1
kind: Widget
metadata:
  name: example
status:
  conditions:
  - type: Ready
    status: 'False'
    reason: NotReady
    message: Some components are not ready
  - type: CacheReady
    status: 'True'
  - type: StorageReady
    status: 'False'
    reason: Provisioning
    message: Waiting for the volume
