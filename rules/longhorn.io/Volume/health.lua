local health = require("fleettui")
local readiness = require("readiness")

local robustness = field("status.robustness")
local unscheduled = readiness.when("False", { "Scheduled" }, health.degraded)

local function because(wanted, reason)
  local condition = health.condition(wanted)
  return condition and condition.reason == reason and condition or nil
end

-- With best-effort locality, a replica on the workload's own node is only a wish.
local is_local = because("Scheduled", "LocalReplicaSchedulingFailure")
if is_local and robustness == "healthy" and field("spec.dataLocality") == "best-effort" then
  unscheduled = nil
end
local unfilled = because("Restore", "RestoreFailure")
  or because("WaitForBackingImage", "GetBackingImageFailed")

-- A detached volume's robustness is unknown, as nothing runs that could tell.
if unfilled then
  return readiness.from(health.degraded, unfilled)
elseif field("status.cloneStatus.state") == "failed" then
  return health.degraded("Cloning failed")
elseif robustness == "faulted" then
  return health.degraded("Faulted: no replica is usable")
elseif robustness == "degraded" then
  return readiness.about("Too few healthy replicas", unscheduled)
    or health.degraded("Too few healthy replicas")
end
-- A standby volume restores each new backup, and is in order all the while.
local is_restoring = field("status.restoreRequired") == true and field("status.isStandby") ~= true
local restoring = is_restoring and readiness.working("Restoring from a backup")
return unscheduled or restoring or readiness.by_phase(field("status.state"), {
  creating = health.progressing,
  attaching = health.progressing,
  detaching = health.progressing,
  deleting = health.progressing,
  attached = health.healthy,
  detached = health.healthy,
})
