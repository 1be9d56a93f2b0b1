tests:
- inputPath: testdata/ready.yaml
  healthStatus:
    status: Healthy
    message: Applied revision main@sha1:1a2b
- inputPath: testdata/no-status.yaml
  healthStatus:
    status: Progressing
    message: Waiting for the controller to report a status
- inputPath: testdata/failed.yaml
  healthStatus:
    status: Degraded
    message: kustomize build failed
- inputPath: testdata/suspended.yaml
  healthStatus:
    status: Suspended
    message: Reconciliation is suspended
- inputPath: testdata/dependency.yaml
  healthStatus:
    status: Progressing
    message: dependency infra is not ready
- inputPath: testdata/upgrading.yaml
  healthStatus:
    status: Progressing
    message: Running upgrade
- inputPath: testdata/stalled.yaml
  healthStatus:
    status: Degraded
    message: Failed to upgrade after 3 attempts
- inputPath: testdata/retrying-a-failed-fetch.yaml
  healthStatus:
    status: Degraded
    message: authentication required
- inputPath: testdata/old-generation.yaml
  healthStatus:
    status: Progressing
    message: Waiting for the controller to observe the latest spec
- inputPath: testdata/unverified.yaml
  healthStatus:
    status: Degraded
    message: InvalidCommitSignature
- inputPath: testdata/new-revision.yaml
  healthStatus:
    status: Progressing
    message: NewRevision
- inputPath: testdata/source-being-fetched.yaml
  healthStatus:
    status: Progressing
    message: 'HelmChart ''a/b'' is not ready: latest generation of object has not been reconciled'
- inputPath: testdata/source-failed.yaml
  healthStatus:
    status: Degraded
    message: 'HelmChart ''a/b'' is not ready: no chart version found for b-9.9'
- inputPath: testdata/no-artifact-yet.yaml
  healthStatus:
    status: Progressing
    message: Source artifact not found, retrying in 30s
- inputPath: testdata/no-such-source.yaml
  healthStatus:
    status: Degraded
    message: GitRepository "apps" not found
- inputPath: testdata/suspended-after-a-failure.yaml
  healthStatus:
    status: Degraded
    message: The upgrade timed out
