-- Crossplane's managed resources, packages and definitions.
local health = require("fleettui")
local readiness = require("readiness")

local PASSING = {
  Creating = true,
  Deleting = true,
  Waiting = true,
  Unavailable = true, -- providers say this of any state but "available", such as "modifying"
  UnpackingPackage = true,
  AwaitingActivation = true,
  InactivePackageRevision = true,
  PendingManagedResource = true,
  TerminatingCompositeResource = true,
  TerminatingCompositeResourceClaim = true,
}
-- In the order of cause and effect.
local TYPES = {
  "LastAsyncOperation", "Synced", "Responsive", "Resolved", "Installed", "RevisionHealthy",
  "RuntimeHealthy", "Healthy", "ValidPipeline", "Established", "Offered", "Scheduling", "Watching",
  "Ready", "Succeeded",
}
local PAUSED = { ReconcilePaused = true, SchedulePaused = true, WatchPaused = true }
local OPERATIONS = {
  Operation = "Succeeded", CronOperation = "Scheduling", WatchOperation = "Watching",
}

-- The condition that this sort of object must report. Configuration kinds have none.
local function required()
  local group = tostring(field("apiVersion")):match("^[^/]*")
  if group == "ops.crossplane.io" then
    return OPERATIONS[field("kind")]
  elseif field("spec.forProvider") or field("spec.of") then
    return "Ready"
  elseif field("spec.package") then
    return "Healthy"
  elseif field("spec.names") then
    return "Established"
  end
  -- Crossplane's own definitions are Synced, and never Ready.
  return group ~= "apiextensions.crossplane.io" and health.condition("Synced") and "Ready" or nil
end

-- Pausing turns a condition False, which is no failure.
local function without_pauses()
  local others, is_paused = {}, readiness.annotation("crossplane.io/paused") == "true"
  for _, condition in ipairs(health.items(field("status.conditions"))) do
    is_paused = is_paused or PAUSED[condition.reason or ""]
    others[#others + 1] = not PAUSED[condition.reason or ""] and condition or nil
  end
  return others, is_paused and health.suspended("Reconciliation is paused")
end

return function()
  local conditions, pause = without_pauses()
  local installed = readiness.condition_is("False", "Installed") or {}
  local running = readiness.condition_is("Unknown", "Succeeded")
  local is_unused = field("spec.names") and field("spec.state") == "Inactive"
  if field("spec.desiredState") == "Inactive" or is_unused then
    return nil -- an old package revision kept for rollbacks, or a type that nobody has asked for
  elseif installed.reason == "UnpackingPackage" and readiness.text(installed.message) then
    return readiness.from(health.degraded, installed) -- only an error gives it a message
  end
  local verdict = readiness.by_steps(TYPES, required(), PASSING, conditions)
  if running and readiness.is("Progressing", verdict) then
    verdict = readiness.from(readiness.working, running)
  end
  return readiness.unless_failed(pause, verdict) or require("infer").verdict()
end
