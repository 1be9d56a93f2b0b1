-- The Flink operator's FlinkDeployment and FlinkSessionJob.
local health = require("fleettui")
local readiness = require("readiness")

local JOB_STATES = {
  INITIALIZING = health.progressing, CREATED = health.progressing,
  RECONCILING = health.progressing, RESTARTING = health.progressing,
  CANCELLING = health.progressing, RUNNING = health.healthy, FINISHED = health.healthy,
  SUSPENDED = health.suspended, CANCELED = health.suspended,
  FAILING = health.degraded, FAILED = health.degraded,
}
local MANAGER_STATES = {
  READY = health.healthy, DEPLOYING = health.progressing, DEPLOYED_NOT_READY = health.progressing,
  MISSING = health.progressing, ERROR = health.degraded,
}

local function failure()
  local text = readiness.text(field("status.error"))
    or readiness.text(field("status.reconciliationStatus.error"))
  if text then
    return health.degraded(text:match('"message":"(.-)","') or text) -- newer releases write JSON
  elseif field("status.reconciliationStatus.state") == "ROLLED_BACK" then
    return health.degraded("The new spec did not become stable, and was rolled back")
  end
end

return function()
  local job = readiness.text(field("status.jobStatus.state"))
  local manager = field("status.jobManagerDeploymentStatus")
  local verdict = job and readiness.about("Job", readiness.by_phase(job, JOB_STATES))
  -- A job that is suspended or has ended needs no JobManager.
  local is_over = job == "FINISHED" or readiness.is("Suspended", verdict)
  if manager and not is_over then
    local by_manager = readiness.about("JobManager", readiness.by_phase(manager, MANAGER_STATES))
    verdict = readiness.worse(by_manager, verdict)
  end
  local pause = field("spec.job.state") == "suspended" and health.suspended("The job is suspended")
  return readiness.outdated() or failure()
    or readiness.unless_failed(pause, verdict or readiness.unreported())
end
