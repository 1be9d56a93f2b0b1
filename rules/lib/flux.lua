-- Flux's controllers share one set of conditions.
local health = require("fleettui")
local readiness = require("readiness")
local flux = {}

-- These stay True through a retry, while Ready goes back to Unknown.
local FAILURES = { "FetchFailed", "BuildFailed", "StorageOperationFailed" }
local PASSING = {
  Progressing = true, DependencyNotReady = true, NewGeneration = true, NewRevision = true,
  NewChart = true,
}

local function suspended()
  return field("spec.suspend") == true and health.suspended("Reconciliation is suspended") or nil
end

-- These reasons also report errors, so only the message tells that a source is still being fetched.
local WAITS = {
  SourceNotReady = { "generation", "does not have an artifact" },
  ArtifactFailed = { "artifact not found" },
  NoSourceArtifact = { "no artifact available" },
}

local function awaits_source(ready)
  for _, wording in ipairs(ready and ready.status == "False" and WAITS[ready.reason or ""] or {}) do
    if health.explain(ready):find(wording, 1, true) then
      return readiness.from(health.progressing, ready)
    end
  end
end

local function reported(ready)
  local is_failing = ready and ready.status == "False" and not PASSING[ready.reason or ""]
  return readiness.when("True", { "Stalled" }, health.degraded)
    or awaits_source(ready)
    or readiness.when("True", FAILURES, health.degraded)
    or readiness.when("False", { "SourceVerified" }, health.degraded)
    or (is_failing and readiness.from(health.degraded, ready))
    or readiness.worse(
      readiness.by_condition("Ready", PASSING),
      readiness.when("True", { "Reconciling" }, health.progressing)
    )
end

-- Suspending raises the generation, which is then never observed, so the last failure stands.
function flux.reconciled()
  local ready = health.condition("Ready")
  if suspended() then
    return readiness.unless_failed(suspended(), reported(ready))
  end
  return ready and readiness.outdated(ready) or reported(ready)
end

-- For objects that are only configuration, though older API versions gave them conditions.
function flux.static()
  return health.condition("Ready") and flux.reconciled() or suspended()
end

return flux
