apiVersion: promoter.argoproj.io/v1alpha1
kind: ChangeTransferPolicy
metadata:
  name: example
status:
  conditions:
  - type: Ready
    status: 'True'
  active:
    dry:
      sha: '1'
  proposed:
    dry:
      sha: '2'
    commitStatuses:
    - key: smoke
      phase: failure
