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
  - type: Issuing
    status: 'True'
    reason: Renewing
    message: Renewal was scheduled
    observedGeneration: 1
  notBefore: '2026-01-01T00:00:00Z'
  notAfter: '2026-04-01T00:00:00Z'
  renewalTime: '2026-03-02T00:00:00Z'
  lastFailureTime: '2026-03-02T00:05:00Z'
