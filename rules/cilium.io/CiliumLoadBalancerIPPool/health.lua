local health = require("fleettui")
local readiness = require("readiness")

-- The other conditions carry counts of addresses, and are always Unknown.
local CONFLICT = { "cilium.io/PoolConflict", "io.cilium/conflict" }
local pause = field("spec.disabled") == true and health.suspended("Disabled")

return readiness.when("True", CONFLICT, health.degraded) or pause
  or readiness.when("False", CONFLICT, health.healthy)
