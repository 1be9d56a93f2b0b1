apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: web
  generation: 1
status:
  conditions:
  - type: Ready
    status: 'True'
    message: Certificate is up to date
    observedGeneration: 1
  notBefore: '2026-01-01T00:00:00Z'
  notAfter: '2026-01-01T01:00:00Z'
  renewalTime: '2026-01-01T00:55:00Z'
