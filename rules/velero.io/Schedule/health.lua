local health = require("fleettui")
local readiness = require("readiness")

local pause = field("spec.paused") == true and health.suspended("Paused")
local invalid = field("status.validationErrors")
return readiness.unless_failed(pause, readiness.by_phase(field("status.phase"), {
  New = health.progressing,
  Enabled = health.healthy,
  FailedValidation = health.degraded,
}, type(invalid) == "table" and invalid[1]))
