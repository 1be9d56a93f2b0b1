local health = require("fleettui")
local readiness = require("readiness")

-- No issuer looks at a request until an approver has.
local is_unapproved = not health.condition("Approved") and not health.condition("Ready")

return readiness.about("Denied", readiness.when("True", { "Denied" }, health.degraded))
  or readiness.when("True", { "InvalidRequest" }, health.degraded)
  or is_unapproved
    and health.progressing("Waiting for approval", field("metadata.creationTimestamp"))
  or readiness.by_condition("Ready", { Pending = true })
