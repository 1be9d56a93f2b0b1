apiVersion: longhorn.io/v1beta2
kind: Volume
metadata:
  name: example
status:
  state: detached
  robustness: unknown
  conditions:
  - type: WaitForBackingImage
    status: 'True'
    reason: GetBackingImageFailed
