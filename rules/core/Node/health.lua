local health = require("fleettui")
local kubernetes = require("kubernetes")
local node_conditions = require("node_conditions")

local NO_NETWORK = "network plugin not ready"
local NOT_READY_CAUSES = {
  { "network not ready", NO_NETWORK },
  { "pleg is not healthy", "container runtime stalled" },
  { "container runtime is down", "container runtime down" },
  { "shutting down", "shutting down" },
}

local created = field("metadata.creationTimestamp")

-- A new node has no network until its plugin has started.
local function unless_joining(condition, headline)
  local changed, registered = parseTime(condition.lastTransitionTime), parseTime(created)
  local from_the_start = changed and registered and changed <= registered + 10
  local verdict = kubernetes.degraded_by(condition, headline)
  if from_the_start and health.within(created, kubernetes.STARTUP_SECONDS) then
    return kubernetes.grace(verdict.message, created, kubernetes.STARTUP_SECONDS)
  end
  return verdict
end

local ready = health.condition("Ready")
if not ready then
  return kubernetes.no_status()
elseif ready.status == "False" then
  local cause = kubernetes.recognise(ready.message, NOT_READY_CAUSES)
  if cause == NO_NETWORK then
    return unless_joining(ready, cause)
  end
  return kubernetes.degraded_by(ready, cause or "not ready")
elseif ready.status ~= "True" then
  return kubernetes.degraded_by(ready, "kubelet silent")
end

-- A fault outranks a condition that a new node is still waiting for.
local joining
for _, condition in ipairs(health.items(field("status.conditions"))) do
  local fault, passes = node_conditions.fault(condition)
  if fault then
    local verdict = (passes and unless_joining or kubernetes.degraded_by)(condition, fault)
    if verdict.status == "Degraded" then
      return verdict
    end
    joining = joining or verdict
  end
end

if joining then
  return joining
elseif field("spec.unschedulable") == true then
  return health.suspended("cordoned")
end
return health.healthy("ready", ready.lastTransitionTime)
