local health = require("fleettui")
local readiness = require("readiness")

local robustness = field("status.robustness")
local unscheduled = readiness.when("False", { "Scheduled" }, health.degraded)

-- A detached volume's robustness is unknown, as nothing runs that could tell.
if robustness == "faulted" then
  return health.degraded("Faulted: no replica is usable")
elseif robustness == "degraded" then
  return readiness.about("Too few healthy replicas", unscheduled)
    or health.degraded("Too few healthy replicas")
end
return unscheduled or readiness.by_phase(field("status.state"), {
  creating = health.progressing,
  attaching = health.progressing,
  detaching = health.progressing,
  deleting = health.progressing,
  attached = health.healthy,
  detached = health.healthy,
})
