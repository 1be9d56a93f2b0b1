apiVersion: k8s.keycloak.org/v2alpha1
kind: Keycloak
metadata:
  name: example
status:
  conditions:
  - type: Ready
    status: 'True'
    message: In place
