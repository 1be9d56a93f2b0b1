apiVersion: promoter.argoproj.io/v1alpha1
kind: WebRequestCommitStatus
metadata:
  name: example
status:
  conditions:
  - type: Ready
    status: 'True'
  promotionStrategyContext:
    phasePerBranch:
    - branch: dev
      phase: success
    - branch: live
      phase: failure
