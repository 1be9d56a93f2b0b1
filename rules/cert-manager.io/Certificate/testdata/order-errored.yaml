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
    status: 'False'
    reason: Failed
    message: 'The certificate request has failed to complete and will be retried: Failed to wait for order
      resource "web-2-17" to become ready: order is in "errored" state: Failed to create Order: 429'
    observedGeneration: 1
  notBefore: '2026-01-01T00:00:00Z'
  notAfter: '2026-04-01T00:00:00Z'
  renewalTime: '2026-03-02T00:00:00Z'
