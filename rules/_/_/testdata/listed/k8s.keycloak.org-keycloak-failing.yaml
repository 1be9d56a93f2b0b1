apiVersion: k8s.keycloak.org/v2alpha1
kind: Keycloak
metadata:
  name: example
status:
  conditions:
  - type: Ready
    status: 'False'
    reason: Failed
    message: Access denied
