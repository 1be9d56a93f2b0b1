-- The verdict for a pod that is anything but plainly running and ready.
local containers = require("containers")
local health = require("fleettui")
local kubernetes = require("kubernetes")
local sidecars = require("sidecars")
local text, with_detail = kubernetes.text, kubernetes.with_detail
local pods = {}

local UNSCHEDULABLE_SECONDS = 120 -- time for an autoscaler to add a node
local UNREADY_SECONDS = 30

-- Taints and selectors come last: most clusters have nodes that were never meant for the pod.
local SCHEDULING_CAUSES = {
  { "insufficient ([%w./-]*%w)", "not enough %s" },
  { "too many pods", "nodes are full" },
  { "persistentvolumeclaim", "volume claim not bound" },
  { "volume node affinity", "volume is out of reach" },
  { "free ports", "host port in use" },
  { "anti%-affinity", "anti-affinity" },
  { "topology spread", "topology spread" },
  { "pod affinity", "pod affinity" },
  { "affinity/selector", "no node matches" },
  { "taint", "nodes tainted" },
}
local CORDONED = { "node%(s%) were unschedulable", "taint {node%.kubernetes%.io/unschedulable" }
local DISPLACEMENTS = {
  Evicted = "evicted",
  Preempting = "preempted",
  Shutdown = "stopped by node shutdown",
  NodeShutdown = "stopped by node shutdown",
  Terminated = "stopped by node shutdown",
  NodeLost = "lost with its node",
  NodeAffinity = "refused by its node",
  UnexpectedAdmissionError = "refused by its node",
}

local function first(all, describe)
  for _, container in ipairs(all) do
    local found = describe(container)
    if found then
      return found, container
    end
  end
end

local function has_controller()
  return first(health.items(field("metadata.ownerReferences")), function(owner)
    return owner.controller == true and owner.kind ~= "Node"
  end)
end

local function failed(all, since)
  local reason, detail = text(field("status.reason")), text(field("status.message"))
  local disruption = kubernetes.condition_is("DisruptionTarget", "True")
  local displaced = DISPLACEMENTS[reason or ""]
    or (reason and reason:find("^OutOf") and "refused by its node")
    or (disruption and "evicted")
  if displaced then
    -- Its controller replaces it, and answers for any pods that are missing.
    local verdict = has_controller() and health.suspended or health.degraded
    return verdict(with_detail(displaced, detail or health.explain(disruption)), since)
  elseif reason == "DeadlineExceeded" then
    return health.degraded(with_detail("ran past its deadline", detail), since)
  end
  local message, container = containers.final_failure(all)
  if message then
    return health.degraded(message, container.ended.finishedAt or since)
  end
  return health.degraded(with_detail("failed", detail or reason), since)
end

-- A cordon is the cause only where it keeps the pod off every node.
local function scheduling_cause(message)
  message = string.lower(text(message) or "")
  message = string.sub(message, 1, (string.find(message, "preemption:", 1, true)))
  local total, cordoned = tonumber(string.match(message, "^0/(%d+) nodes")), 0
  for _, pattern in ipairs(CORDONED) do
    cordoned = cordoned + (tonumber(string.match(message, "(%d+) [^,%d]-" .. pattern)) or 0)
  end
  local all_cordoned = cordoned > 0 and cordoned >= (total or 0)
  return all_cordoned and "nodes cordoned" or kubernetes.recognise(message, SCHEDULING_CAUSES)
end

local function unscheduled(condition)
  local since = condition.lastTransitionTime
  if condition.reason == "SchedulingGated" then
    return health.suspended("held by a scheduling gate", since)
  end
  local cause = scheduling_cause(condition.message)
  local headline = cause and "unschedulable, " .. cause or "unschedulable"
  return kubernetes.grace(with_detail(headline, condition.message), since, UNSCHEDULABLE_SECONDS)
end

local function pending(all)
  local waiting_for_node = kubernetes.condition_is("PodScheduled", "False")
  if waiting_for_node then
    return unscheduled(waiting_for_node)
  end
  -- Sidecars that started earlier keep running, so the last one running is the one awaited.
  local awaited
  for _, container in ipairs(all) do
    if container.init and container.running and not container.ready then
      awaited = container
    end
  end
  if awaited then
    return health.progressing("waiting for " .. awaited.label, awaited.running.startedAt)
  end
  local scheduled = health.condition("PodScheduled")
  if not scheduled and #all == 0 then
    return health.progressing("waiting to start", field("metadata.creationTimestamp"))
  end
  local initialized = kubernetes.condition_is("Initialized", "True") or scheduled or {}
  return health.progressing("creating containers", initialized.lastTransitionTime)
end

local function unready(all, ready)
  local since = ready.lastTransitionTime
  local _, container = first(all, function(each)
    local done = each.ended and (each.init or field("spec.restartPolicy") ~= "Always")
    return not each.ready and not done
  end)
  if container then
    local started = container.running and container.running.startedAt
    local lost, began = parseTime(since), parseTime(started)
    if lost and began and lost > began + UNREADY_SECONDS then
      local message = container.label .. " fails its readiness probe"
      return kubernetes.grace(message, since, UNREADY_SECONDS)
    end
    -- A restart must not renew the grace, or a liveness probe would hide the pod for ever.
    local from = container.restarts == 0 and started or since
    return kubernetes.grace(container.label .. " not ready", from, kubernetes.STARTUP_SECONDS)
  elseif ready.reason == "ReadinessGatesNotReady" then
    local message = with_detail("readiness gate not met", ready.message)
    return kubernetes.grace(message, since, kubernetes.STARTUP_SECONDS)
  elseif first(all, function(each) return each.ended and not each.init end) then
    return sidecars.holding_job(all) or health.healthy("running, some containers have completed")
  elseif ready.status and kubernetes.condition_is("ContainersReady", "True") then
    -- The node controller clears Ready and leaves the rest as the kubelet last wrote it.
    return health.degraded("node stopped reporting", since)
  end
  local message = with_detail("not ready", ready.message)
  return kubernetes.grace(message, since, kubernetes.STARTUP_SECONDS)
end

function pods.judge(phase)
  local all = containers.all()
  local ready = health.condition("Ready") or {}
  local unready_since = ready.status ~= "True" and ready.lastTransitionTime or nil
  if phase == "Succeeded" then
    return health.healthy("completed", unready_since)
  elseif phase == "Failed" then
    return failed(all, unready_since)
  end

  local fault = first(all, containers.fault)
  if fault then
    return health.degraded(fault, unready_since)
  elseif phase == "Pending" then
    return pending(all)
  elseif phase == "Running" then
    local verdict = ready.status == "True" and containers.after_restart(all) or unready(all, ready)
    return verdict.status == "Healthy" and kubernetes.lagging() or verdict
  elseif text(phase) then
    return health.unknown(with_detail("state unknown", field("status.message")), unready_since)
  end
  return kubernetes.no_status()
end

return pods
