tests:
- inputPath: testdata/valid.yaml
  healthStatus:
    status: Healthy
    message: valid
- inputPath: testdata/pending.yaml
  healthStatus:
    status: Progressing
    message: Waiting for DNS propagation
- inputPath: testdata/invalid.yaml
  healthStatus:
    status: Degraded
    message: CAA forbids issuance
- inputPath: testdata/cannot-be-presented.yaml
  healthStatus:
    status: Degraded
    message: 'Error presenting challenge: access denied'
- inputPath: testdata/solver-error.yaml
  healthStatus:
    status: Degraded
    message: secret "dns-token" not found
- inputPath: testdata/not-cleaned-up.yaml
  healthStatus:
    status: Degraded
    message: the DNS provider refused the token
- inputPath: testdata/about-to-be-cleaned-up.yaml
  healthStatus:
    status: Healthy
    message: Successfully authorized domain
