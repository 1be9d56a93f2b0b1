-- KEDA's ScaledObject and ScaledJob. Active is False whenever there is no load, which is fine.
local health = require("fleettui")
local readiness = require("readiness")

-- As for an autoscaler of Kubernetes' own: new pods have no metrics.
local METRICS_GAP_SECONDS = 300
local HPA_TROUBLE = { HPAMetricsUnavailable = true, ScalingDegraded = true }

local function annotation(name)
  local value = readiness.annotation("autoscaling.keda.sh/" .. name)
  return value ~= nil and tostring(value):lower() ~= "false"
end

-- Paused is True also while one direction is held, though scaling goes on. Older releases have
-- the annotations, but no such condition.
local function pause()
  local is_pinned = annotation("paused-replicas") or annotation("paused")
  local is_one_way = annotation("paused-scale-in") ~= annotation("paused-scale-out")
  return (is_pinned or not is_one_way) and readiness.when("True", { "Paused" }, health.suspended)
    or is_pinned and health.suspended("Paused by an annotation")
end

-- KEDA's conditions seldom have a time. Then the autoscaler's own verdict tells how long it is.
local function blind(condition)
  local since = condition and parseTime(condition.lastTransitionTime)
  local has_lasted = since and not health.within(since, METRICS_GAP_SECONDS)
  return readiness.from(has_lasted and health.degraded or health.progressing, condition)
end

return function()
  local ready = health.condition("Ready") or {}
  local verdict = HPA_TROUBLE[ready.reason or ""] and blind(ready)
    or ready.reason == "PartialTriggerError" and readiness.from(health.degraded, ready)
    or readiness.by_condition("Ready")
  if pause() then
    return readiness.unless_failed(pause(), verdict) -- only Ready is kept up to date
  end
  verdict = readiness.worse(verdict, readiness.when("True", { "Fallback" }, health.degraded))
  return readiness.worse(verdict, blind(readiness.condition_is("False", "HPAActive")))
end
