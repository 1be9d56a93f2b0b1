-- The workloads of prometheus-operator.
local health = require("fleettui")
local readiness = require("readiness")

-- Available drops in every rollout, and a Prometheus can take minutes to replay its log.
local RESTART_SECONDS = 300

local function availability()
  local available = health.condition("Available")
  if not available or available.status == "True" or available.status == "Unknown" then
    return readiness.by_condition("Available")
  end
  -- The status is False with no pod ready, and Degraded with only some.
  local is_restarting = health.within(available.lastTransitionTime, RESTART_SECONDS)
  return readiness.from(is_restarting and health.progressing or health.degraded, available)
end

return function()
  local pause = field("spec.paused") == true and health.suspended("Reconciliation is paused")
  local verdict = readiness.when("False", { "Reconciled" }, health.degraded) or availability()
  return readiness.unless_failed(pause, verdict)
end
