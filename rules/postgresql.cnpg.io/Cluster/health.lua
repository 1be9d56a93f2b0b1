local health = require("fleettui")
local readiness = require("readiness")

-- Phases are sentences, whose wording changes between releases.
local FAILURE_WORDS = {
  "unrecoverable", "cannot", "unable", "invalid", "failing over", "error", "not enough",
}
local phase = readiness.text(field("status.phase"))
local ready = tonumber(field("status.readyInstances")) or 0

local function stopped()
  local fenced = readiness.annotation("cnpg.io/fencedInstances")
  if readiness.annotation("cnpg.io/hibernation") == "on" then
    return health.suspended("Hibernated")
  elseif type(fenced) == "string" and fenced:find('"*"', 1, true) then
    return health.suspended("All instances are fenced")
  end
end

local function by_phase()
  local reason = readiness.text(field("status.phaseReason"))
  local message = reason and phase .. ": " .. reason or phase
  for _, word in ipairs(FAILURE_WORDS) do
    if phase:lower():find(word, 1, true) then
      return health.degraded(message)
    end
  end
  if phase == "Waiting for user action" or phase == "Cluster upgrade delayed" then
    local is_down = ready == 0 and field("status.instances")
    return is_down and health.degraded("No instance is ready: " .. message)
      or health.suspended(message)
  elseif phase ~= "Cluster in healthy state" then
    return health.progressing(message)
  end
  return readiness.short_of(field("spec.instances"), ready, "instances ready")
    or health.healthy(phase)
end

-- The phase does not tell that backups fail, that WAL piles up, or that the data has split.
local function by_conditions()
  local function failed(type, reason)
    local condition = readiness.condition_is("False", type)
    return condition and condition.reason == reason and readiness.from(health.degraded, condition)
  end
  return failed("ConsistentSystemID", "Mismatch")
    or readiness.when("False", { "ContinuousArchiving" }, health.degraded)
    or failed("LastBackupSucceeded", "LastBackupFailed") or nil
end

local pause = readiness.annotation("cnpg.io/reconciliationLoop") == "disabled"
  and health.suspended("Reconciliation is disabled")
local verdict = readiness.worse(phase and by_phase() or readiness.unreported(), by_conditions())
return stopped() or readiness.unless_failed(pause, verdict)
