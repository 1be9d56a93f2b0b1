-- Cluster API. Conditions have a severity in v1beta1; in v1beta2 only a reason.
local health = require("fleettui")
local readiness = require("readiness")
local vocabulary = require("vocabulary")
local capi = {}

local CHANGING = {
  "RollingOut", "ScalingUp", "ScalingDown", "Updating", "Remediating", "EKSControlPlaneUpdating",
}
local UNDER_WAY = " Pending, Provisioning, Scaling, ScalingUp, ScalingDown, Updating, Deleting,"
-- What the summary is made of, in the order of cause and effect.
local CAUSES = {
  "BootstrapConfigReady", "BootstrapReady", "InfrastructureReady", "ControlPlaneInitialized",
  "ControlPlaneAvailable", "ControlPlaneReady", "NodeHealthy", "WorkersAvailable", "MachinesReady",
}
local BOOT_SECONDS = 900

function capi.paused()
  local paused = field("spec.paused") == true
    or readiness.annotation("cluster.x-k8s.io/paused")
    or readiness.condition_is("True", "Paused")
    or readiness.condition_is("True", "Paused", field("status.v1beta2.conditions"))
  return paused and health.suspended("Reconciliation is paused") or nil
end

local function summary()
  if field("kind") == "Machine" then -- its Available only adds a delay to Ready
    return health.condition("Ready")
  end
  return health.condition("Ready") or health.condition("Available")
    or health.condition("MachinesReady")
end

local function first_condition(matches)
  for _, condition in ipairs(health.items(field("status.conditions"))) do
    if condition.status ~= "True" and matches(condition) then
      return condition
    end
  end
end

local function failure()
  local message = readiness.text(field("status.failureMessage"))
    or readiness.text(field("status.failureReason"))
    or readiness.text(field("status.deprecated.v1beta1.failureMessage"))
  if message then
    return health.degraded(message)
  end
  local severe = first_condition(function(condition)
    return condition.severity == "Error" or condition.reason == "InternalError"
  end)
  if severe then
    return readiness.from(health.degraded, severe)
  elseif field("status.phase") == "Failed" then
    return health.degraded(health.explain(first_condition(health.explain), "Failed"))
  end
end

local function is_provisioning()
  local phase = field("status.phase")
  return phase == "Pending" or phase == "Provisioning"
    or (phase == "Provisioned" and field("kind") == "Machine")
    or readiness.condition_is("False", "ControlPlaneInitialized") ~= nil
    or readiness.condition_is("False", "Initialized") ~= nil
end

-- Probes and inspections are bound to fail until there is a control plane.
local function failing_condition(provisioning)
  return first_condition(function(condition)
    local counts = condition.severity == "Warning" or not (condition.severity or provisioning)
    local is_bad = vocabulary.meaning(condition.reason) == "bad" or condition.reason == "NotHealthy"
    return counts and condition.status == "False" and is_bad
  end)
end

local function waiting(overall)
  return readiness.explained(readiness.from(health.progressing, overall), readiness.unmet(CAUSES))
end

-- In v1beta2 ScalingUp ends once the Machine objects exist, minutes before their nodes join.
local function is_booting()
  local scaled = readiness.condition_is("False", "ScalingUp")
  return scaled and not readiness.condition_is("False", "ControlPlaneAvailable")
    and health.within(scaled.lastTransitionTime, BOOT_SECONDS)
end

-- It names the template that does not exist.
local function blocked_scale_up()
  local scaling = readiness.condition_is("True", "ScalingUp")
  return scaling and health.explain(scaling):find("is blocked because.* not exist") and scaling
end

local function under_way(provisioning, overall)
  local phase = readiness.text(field("status.phase"))
  if provisioning or vocabulary.among(UNDER_WAY, phase) then
    local unmet = overall and overall.status ~= "True" and overall or nil
    return unmet and waiting(unmet) or health.progressing(phase or "Provisioning")
  end
  return readiness.when("True", CHANGING, health.progressing)
    or overall and overall.status ~= "True" and is_booting() and waiting(overall)
end

local function settled(overall)
  if overall and overall.status ~= "True" then
    local is_passing = overall.severity == "Info" or vocabulary.meaning(overall.reason) == "busy"
    -- A Machine's Ready is Unknown when its node has gone silent.
    local is_lost = overall.status == "Unknown" and field("status.nodeRef")
    local is_unexplained = overall.status == "False" and health.explain(overall) == ""
    local failed = not is_passing and not is_unexplained and (overall.status == "False" or is_lost)
    return readiness.from(failed and health.degraded or health.progressing, overall)
  end
  local phase, ready = field("status.phase"), field("status.readyReplicas")
  local is_up = phase == "Running" or phase == "Provisioned" or field("status.ready") == true
  if phase == "Unknown" then
    return health.unknown("The phase is Unknown")
  elseif overall or ready or is_up then
    local counts = ready or field("status.replicas")
    local wanted = field("spec.replicas")
    local updated = field("status.upToDateReplicas") or field("status.updatedReplicas")
    return counts and readiness.short_of(wanted, ready, "machines ready")
      or updated and readiness.short_of(wanted, updated, "machines up to date")
      or health.healthy(readiness.text(phase) or "Ready")
  elseif field("spec.replicas") == 0 and field("status.observedGeneration") then
    return health.healthy("Scaled to zero")
  end
  local wanted = field("status.replicas") and field("spec.replicas")
  return readiness.short_of(wanted, 0, "machines ready") or readiness.unreported()
end

function capi.lifecycle()
  local provisioning, overall = is_provisioning(), summary()
  local pause = capi.paused()
  -- A paused controller observes no new generation, so its last word stands.
  return readiness.unless_failed(pause, failure()
    or not pause and readiness.outdated()
    or readiness.from(health.degraded, failing_condition(provisioning) or blocked_scale_up())
    or under_way(provisioning, overall)
    or settled(overall))
end

return capi
