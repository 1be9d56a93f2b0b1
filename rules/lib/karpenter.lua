-- Karpenter. Ready only names the conditions that it depends on, and those hold the cause.
local health = require("fleettui")
local readiness = require("readiness")

-- In v1beta1, a node that is still joining has False conditions instead of Unknown ones.
local JOINING = {
  NotLaunched = true, NodeNotFound = true, NodeNotReady = true, NodeNotRegistered = true,
  StartupTaintsExist = true, KnownEphemeralTaintsExist = true, ResourceNotRegistered = true,
}

-- A launch that keeps failing stays Unknown, as it is retried.
local function has_failed(condition)
  local is_retried = condition.type == "Launched" and condition.status == "Unknown"
  return (condition.status == "False" and not JOINING[condition.reason or ""])
    or (is_retried and condition.reason ~= nil and condition.reason ~= "AwaitingReconciliation")
end

return function(steps)
  local is_old = tostring(field("apiVersion")):find("/v1beta1$") and field("kind") ~= "NodeClaim"
  if is_old and not field("status.conditions") then
    return nil -- pools and classes had no conditions then
  end
  for _, step in ipairs(steps) do
    local condition = health.condition(step)
    if condition and has_failed(condition) then
      return readiness.from(health.degraded, condition)
    end
  end
  local verdict = readiness.by_condition("Ready", JOINING)
  local is_waiting = verdict.status == "Progressing"
    and not readiness.outdated(health.condition("Ready"))
  return is_waiting and readiness.explained(verdict, readiness.unmet(steps)) or verdict
end
