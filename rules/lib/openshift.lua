-- OpenShift's ClusterOperator and ClusterVersion. Their other conditions, such as Upgradeable,
-- Disabled and RetrievedUpdates, are advice.
local health = require("fleettui")
local readiness = require("readiness")

return function()
  -- An upgrade takes an hour or more, and says Failing or Degraded if it stops.
  local is_version = field("kind") == "ClusterVersion"
  local under_way = is_version and readiness.working or health.progressing
  local changing = readiness.when("True", { "Progressing" }, under_way)
  local available = is_version and changing or readiness.by_condition("Available")
  return readiness.when("True", { "Invalid", "Degraded", "Failing" }, health.degraded)
    or readiness.when("False", { "ReleaseAccepted" }, health.degraded)
    or readiness.worse(available, changing)
end
