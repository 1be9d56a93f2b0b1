-- Strimzi sets one condition to True, whose type is the state. Warnings come beside it.
local health = require("fleettui")
local readiness = require("readiness")

local AT_REST = { "ReconciliationPaused", "Stopped", "Unmanaged" }

local function connector(report)
  local idle
  for _, task in ipairs(health.items(report.tasks)) do
    if task.state == "FAILED" then
      local cause = (readiness.text(task.trace) or "failed"):match("[^\n]*")
      return health.degraded("Task " .. tostring(task.id) .. ": " .. cause)
    elseif task.state == "UNASSIGNED" or task.state == "RESTARTING" then
      idle = health.progressing("Task " .. tostring(task.id) .. " is " .. task.state:lower())
    end
  end
  local state = type(report.connector) == "table" and report.connector.state
  if state == "FAILED" then
    return health.degraded("The connector failed")
  elseif state == "PAUSED" or state == "STOPPED" then
    return health.suspended("The connector is " .. state:lower())
  end
  return idle
end

-- A KafkaConnector has one, and a KafkaMirrorMaker2 several.
local function connectors()
  local reports, verdict = field("status.connectors") or { (field("status.connectorStatus")) }, nil
  for _, report in ipairs(health.items(reports)) do
    verdict = readiness.worse(verdict, connector(report))
  end
  return verdict
end

return function()
  if readiness.annotation("strimzi.io/rebalance-template") == "true" then
    return nil -- only settings, for automatic rebalances
  end
  local not_ready = readiness.condition_is("True", "NotReady")
  local is_starting = not_ready and not_ready.reason == "Creating"
  local is_paused = readiness.annotation("strimzi.io/pause-reconciliation") == "true"
  return readiness.when("True", AT_REST, health.suspended)
    or (is_paused and not not_ready and health.suspended("Reconciliation is paused"))
    or readiness.outdated()
    or readiness.from(is_starting and health.progressing or health.degraded, not_ready)
    or readiness.when("True", { "PendingProposal" }, health.progressing)
    or readiness.when("True", { "Rebalancing" }, readiness.working)
    or readiness.when("True", { "ProposalReady" }, health.suspended)
    or readiness.worse(readiness.by_condition("Ready"), connectors())
end
