apiVersion: core.humio.com/v1alpha1
kind: HumioRepository
metadata:
  name: example
status:
  state: ConfigError
