apiVersion: promoter.argoproj.io/v1alpha1
kind: RevertCommit
metadata:
  name: example
