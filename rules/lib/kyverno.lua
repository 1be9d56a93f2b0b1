-- Kyverno's policies, old (kyverno.io) and new (policies.kyverno.io).
local health = require("fleettui")
local kyverno = {}

local READY = "Policy is ready"
local NOT_READY = "Policy is not ready"
local RUN_SECONDS = 600

local function waiting()
  return health.progressing("Waiting for " .. tostring(field("kind")) .. " status")
end

-- Kyverno has an observedGeneration on each condition, and often leaves it out.
local function outdated(conditions)
  local behind = health.is_behind()
  for _, condition in ipairs(conditions) do
    behind = behind or health.is_behind(condition.observedGeneration)
  end
  if behind then
    return health.progressing(waiting().message .. " to reflect latest generation")
  end
end

local function first(conditions, status, wanted)
  for _, condition in ipairs(conditions) do
    if condition.status == status and (wanted == nil or condition.type == wanted) then
      return condition
    end
  end
end

local function message_of(source, fallback)
  local message = source and source.message
  return type(message) == "string" and message ~= "" and message or fallback
end

-- Nil while the policy has not said whether it is ready.
local function reported(describing_type)
  local conditions = health.items(field("status.conditionStatus.conditions"))
  local ready = field("status.conditionStatus.ready")
  local summary = { message = field("status.conditionStatus.message") }
  local failing = first(conditions, "False")
  local lag = outdated(conditions)
  if lag then
    return lag
  elseif ready == true then
    -- On policies with a webhook, the summary is about something else: native admission policies.
    local fallback = describing_type and READY or message_of(summary, READY)
    return health.healthy(message_of(first(conditions, "True", describing_type), fallback))
  elseif failing then
    return health.degraded(health.explain(failing, NOT_READY), failing.lastTransitionTime)
  elseif ready == false then
    return health.degraded(message_of(summary, NOT_READY))
  end
end

function kyverno.admission_policy()
  return reported("WebhookConfigured") or waiting()
end

function kyverno.generating_policy()
  return reported() or waiting()
end

-- A policy has no status until its first run, and then only the time of the last that succeeded.
function kyverno.deleting_policy()
  local verdict = reported()
  if verdict then
    return verdict
  end
  local last = field("status.lastExecutionTime")
  local from = parseTime(last) or parseTime(field("metadata.creationTimestamp"))
  local due = from and cronNext(tostring(field("spec.schedule")), from)
  if due and not health.within(due, RUN_SECONDS) then
    local message = parseTime(last) and "No run has succeeded since " .. last
    return health.degraded(message or "No scheduled run has succeeded", due)
  elseif parseTime(last) then
    return health.healthy("Last ran at " .. last)
  elseif not due or health.within(from, 60) then
    return waiting()
  end
  return health.healthy("Waiting for its first scheduled run")
end

function kyverno.classic_policy()
  local conditions = health.items(field("status.conditions"))
  local ready = health.condition("Ready", conditions)
  local lag = outdated(conditions)
  if lag then
    return lag
  elseif ready and ready.status == "True" then
    return health.healthy(message_of(ready, READY), ready.lastTransitionTime)
  elseif ready then
    return health.degraded(health.explain(ready, NOT_READY), ready.lastTransitionTime)
  elseif field("status.ready") == true then -- releases from before the conditions
    return health.healthy(READY)
  end
  return waiting()
end

return kyverno
