local health = require("fleettui")
local readiness = require("readiness")

-- Ready is True for these, because the policy was followed. Still, the target is not there.
local ABSENT = {
  SecretMissing = "The Secret to merge into does not exist",
  SecretDeleted = "The provider no longer has the secret",
}
ABSENT.ResourceMissing, ABSENT.ResourceDeleted = ABSENT.SecretMissing, ABSENT.SecretDeleted

local ready = health.condition("Ready") or {}
if ABSENT[ready.reason or ""] then
  return readiness.about(ABSENT[ready.reason], readiness.from(health.degraded, ready))
end
return readiness.by_condition("Ready")
