now: "2026-01-01T03:00:00Z"
tests:
- inputPath: testdata/bare.yaml
  healthStatus:
    status: Progressing
    message: no status reported yet
- inputPath: testdata/not-yet-run.yaml
  healthStatus:
    status: Healthy
    message: not yet run
- inputPath: testdata/succeeded.yaml
  healthStatus:
    status: Healthy
    message: last run succeeded
- inputPath: testdata/failed.yaml
  healthStatus:
    status: Degraded
    message: last run failed
- inputPath: testdata/never-succeeded.yaml
  healthStatus:
    status: Degraded
    message: no run has succeeded
- inputPath: testdata/first-run.yaml
  healthStatus:
    status: Healthy
    message: running
- inputPath: testdata/second-run-after-failure.yaml
  healthStatus:
    status: Degraded
    message: no run has succeeded
- inputPath: testdata/running-after-success.yaml
  healthStatus:
    status: Healthy
    message: running
- inputPath: testdata/running-after-failure.yaml
  healthStatus:
    status: Degraded
    message: last run failed
- inputPath: testdata/overlapping-runs.yaml
  healthStatus:
    status: Healthy
    message: running
- inputPath: testdata/weekdays-after-success.yaml
  healthStatus:
    status: Healthy
    message: running
- inputPath: testdata/weekdays-after-failure.yaml
  healthStatus:
    status: Degraded
    message: last run failed
- inputPath: testdata/day-or-weekday.yaml
  healthStatus:
    status: Degraded
    message: last run failed
- inputPath: testdata/yearly-after-success.yaml
  healthStatus:
    status: Healthy
    message: running
- inputPath: testdata/zoned-after-success.yaml
  healthStatus:
    status: Healthy
    message: running
- inputPath: testdata/zoned-after-failure.yaml
  healthStatus:
    status: Degraded
    message: last run failed
- inputPath: testdata/zoned-hourly-after-failure.yaml
  healthStatus:
    status: Degraded
    message: last run failed
- inputPath: testdata/schedule-changed.yaml
  healthStatus:
    status: Healthy
    message: running
- inputPath: testdata/interval-schedule.yaml
  healthStatus:
    status: Degraded
    message: last run failed
- inputPath: testdata/suspended.yaml
  healthStatus:
    status: Suspended
    message: suspended
- inputPath: testdata/suspended-after-failure.yaml
  healthStatus:
    status: Degraded
    message: last run failed, now suspended
- inputPath: testdata/succeeded.yaml
  now: '2026-01-01T03:04:00Z'
  healthStatus:
    status: Healthy
    message: last run succeeded
- inputPath: testdata/succeeded.yaml
  now: '2026-01-01T03:06:00Z'
  healthStatus:
    status: Degraded
    message: missed its runs since 2026-01-01 03:00 UTC, on schedule @hourly
    reason: CronJobMissedRuns
- inputPath: testdata/not-yet-run.yaml
  now: '2026-01-01T03:06:00Z'
  healthStatus:
    status: Degraded
    message: missed its runs since 2026-01-01 03:00 UTC, on schedule @hourly
    reason: CronJobMissedRuns
- inputPath: testdata/suspended.yaml
  now: '2026-06-01T03:00:00Z'
  healthStatus:
    status: Suspended
    message: suspended
- inputPath: testdata/clocks-go-back.yaml
  now: '2026-11-01T10:30:00Z'
  healthStatus:
    status: Healthy
    message: last run succeeded
- inputPath: testdata/clocks-go-back.yaml
  now: '2026-11-01T11:06:00Z'
  healthStatus:
    status: Degraded
    message: missed its runs since 2026-11-01 11:00 UTC, on schedule 0 6 * * * in America/New_York
    reason: CronJobMissedRuns
- inputPath: testdata/skipped-hour.yaml
  now: '2026-03-29T23:00:00Z'
  healthStatus:
    status: Healthy
    message: last run succeeded
- inputPath: testdata/controller-in-another-zone.yaml
  now: '2026-01-02T06:59:00Z'
  healthStatus:
    status: Healthy
    message: last run succeeded
- inputPath: testdata/controller-in-another-zone.yaml
  now: '2026-01-03T03:00:00Z'
  healthStatus:
    status: Degraded
    message: missed its runs since 2026-01-03 02:00 UTC, on schedule 0 2 * * *
    reason: CronJobMissedRuns
- inputPath: testdata/starting-deadline.yaml
  now: '2026-01-01T03:50:00Z'
  healthStatus:
    status: Healthy
    message: last run succeeded
- inputPath: testdata/starting-deadline.yaml
  now: '2026-01-01T04:02:00Z'
  healthStatus:
    status: Degraded
    message: missed its runs since 2026-01-01 03:00 UTC, on schedule 0 3 * * *
    reason: CronJobMissedRuns
- inputPath: testdata/never-due.yaml
  healthStatus:
    status: Healthy
    message: not yet run
- inputPath: testdata/unknown-zone.yaml
  healthStatus:
    status: Unknown
    message: 'cannot tell when runs are due: the time zone ''Mars/Olympus'' is unknown'
- inputPath: testdata/hung-job.yaml
  now: '2026-01-01T02:55:00Z'
  healthStatus:
    status: Healthy
    message: running
- inputPath: testdata/hung-job.yaml
  now: '2026-01-01T03:01:00Z'
  healthStatus:
    status: Degraded
    message: Job backup-0 still runs, and blocks the runs due since 2026-01-01 02:30 UTC
    reason: CronJobBlocked
- inputPath: testdata/after-a-long-run.yaml
  now: '2026-01-01T02:55:00Z'
  healthStatus:
    status: Healthy
    message: last run succeeded
- inputPath: testdata/piled-up.yaml
  healthStatus:
    status: Degraded
    message: 4 Jobs run at once, and none has succeeded since 2025-12-31 23:05 UTC
    reason: CronJobRunsPileUp
- inputPath: testdata/long-runs-overlap.yaml
  healthStatus:
    status: Healthy
    message: running
