tests:
- inputPath: testdata/ready.yaml
  healthStatus:
    status: Healthy
    message: Certificate is up to date
- inputPath: testdata/no-status.yaml
  healthStatus:
    status: Progressing
    message: Waiting for the controller to report a status
- inputPath: testdata/failed.yaml
  healthStatus:
    status: Degraded
    message: Secret holds a corrupt key
- inputPath: testdata/issuing.yaml
  healthStatus:
    status: Progressing
    message: Issuing as the Secret does not exist
- inputPath: testdata/renewal-failed.yaml
  healthStatus:
    status: Degraded
    message: 'renewal failed: The request failed: rate limited'
- inputPath: testdata/expired-while-renewing.yaml
  healthStatus:
    status: Degraded
    message: Certificate expired
- inputPath: testdata/old-generation.yaml
  healthStatus:
    status: Progressing
    message: Waiting for the controller to observe the latest spec
- inputPath: testdata/temporary.yaml
  healthStatus:
    status: Progressing
    message: TemporaryCertificate
- inputPath: testdata/left-alone.yaml
  now: '2026-03-02T00:05:00Z'
  healthStatus:
    status: Healthy
    message: Certificate is up to date
    reason: ''
- inputPath: testdata/left-alone.yaml
  now: '2026-03-02T00:11:00Z'
  healthStatus:
    status: Healthy
    message: expires 2026-04-01 00:00 UTC, and its renewal, due at 2026-03-02 00:00 UTC, has not begun
    reason: CertificateExpiresSoon
- inputPath: testdata/left-alone.yaml
  now: '2026-04-01T00:01:00Z'
  healthStatus:
    status: Degraded
    message: expired at 2026-04-01 00:00 UTC
    reason: CertificateExpired
- inputPath: testdata/short-lived.yaml
  now: '2026-01-01T00:50:00Z'
  healthStatus:
    status: Healthy
    message: Certificate is up to date
    reason: ''
- inputPath: testdata/no-renewal-time.yaml
  now: '2026-03-10T00:00:00Z'
  healthStatus:
    status: Healthy
    message: Certificate is up to date
    reason: ''
- inputPath: testdata/no-renewal-time.yaml
  now: '2026-03-20T00:00:00Z'
  healthStatus:
    status: Healthy
    message: expires 2026-04-01 00:00 UTC, and no renewal is planned
    reason: CertificateExpiresSoon
- inputPath: testdata/renewal-denied.yaml
  now: '2026-03-03T00:00:00Z'
  healthStatus:
    status: Degraded
    message: 'renewal failed 3 times, expires 2026-04-01 00:00 UTC: Denied by policy'
    reason: CertificateNotIssued
- inputPath: testdata/renewal-denied.yaml
  now: '2026-04-02T00:00:00Z'
  healthStatus:
    status: Degraded
    message: 'expired at 2026-04-01 00:00 UTC, and its renewal failed: Denied by policy'
    reason: CertificateExpired
- inputPath: testdata/order-errored.yaml
  now: '2026-03-03T00:00:00Z'
  healthStatus:
    status: Degraded
    message: 'renewal failed, expires 2026-04-01 00:00 UTC: Failed to create Order: 429'
    reason: CertificateNotIssued
- inputPath: testdata/renewing.yaml
  now: '2026-03-02T00:01:00Z'
  healthStatus:
    status: Progressing
    message: 'renewing, expires 2026-04-01 00:00 UTC: Renewal was scheduled'
- inputPath: testdata/retrying.yaml
  now: '2026-03-02T01:06:00Z'
  healthStatus:
    status: Degraded
    message: 'renewal failed, expires 2026-04-01 00:00 UTC: trying again'
    reason: CertificateNotIssued
- inputPath: testdata/failed-change-taken-back.yaml
  now: '2026-02-01T00:00:00Z'
  healthStatus:
    status: Healthy
    message: Certificate is up to date
