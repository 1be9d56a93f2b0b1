local health = require("fleettui")
local readiness = require("readiness")

local state = readiness.text(field("status.currentState"))
local colour = field("status.healthStatus")

-- The state is a step of the work, Initialized, or else whatever stopped the operator.
if state and state:find("^%u%l+ing ") then
  return health.progressing(state)
elseif state and state ~= "Initialized" then
  return health.degraded(state)
elseif colour == "red" or colour == "yellow" then
  return health.degraded(readiness.text(field("status.healthMessage")) or "Health is " .. colour)
elseif state or colour == "green" then
  return health.healthy(state or colour)
end
return readiness.unreported()
