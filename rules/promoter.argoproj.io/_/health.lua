local health = require("fleettui")
local readiness = require("readiness")
local map = readiness.map

-- The controller writes no status for these, or only in some releases.
local SILENT = { ControllerConfiguration = true, RevertCommit = true }
if SILENT[field("kind")] and not health.condition("Ready") then
  return nil
end

-- A gate may rightly wait for days: for a soak, a window or an approval.
local function gate(name, phase)
  local verdicts = { pending = readiness.working, failure = health.degraded }
  return verdicts[phase or ""] and verdicts[phase](tostring(name) .. ": " .. phase)
end

-- A change is on its way while the proposed branch is ahead of the active one.
local function promotion(active, proposed)
  active, proposed = map(active), map(proposed)
  local is_ahead = map(active.dry).sha ~= map(proposed.dry).sha
  local verdict
  for _, branch in ipairs({ active, is_ahead and proposed or nil }) do
    for _, check in ipairs(health.items(branch.commitStatuses)) do
      verdict = readiness.worse(verdict, gate(check.key, check.phase))
    end
  end
  local waiting = is_ahead and readiness.working("A change is waiting to be promoted") or nil
  return readiness.worse(verdict, waiting)
end

-- A CommitStatus' own phase is the message that it carries, and not its health.
local verdict = readiness.by_condition("Ready")
if verdict.status ~= "Healthy" then
  return verdict
end
verdict = readiness.worse(verdict, promotion(field("status.active"), field("status.proposed")))
for _, stage in ipairs(health.items(field("status.environments"))) do
  local moving = readiness.about(tostring(stage.branch), promotion(stage.active, stage.proposed))
  verdict = readiness.worse(verdict, gate(stage.branch, stage.phase) or moving)
end
-- A gate that asks once for all environments.
for _, stage in ipairs(health.items(field("status.promotionStrategyContext.phasePerBranch"))) do
  verdict = readiness.worse(verdict, gate(stage.branch, stage.phase))
end
local applications = field("status.applicationsSelected")
for _, application in ipairs(health.items(applications)) do
  verdict = readiness.worse(verdict, gate(application.name, application.phase))
end
if field("kind") == "ArgoCDCommitStatus" and not health.items(applications)[1] then
  return health.degraded("The selector matches no Application")
end
return verdict
