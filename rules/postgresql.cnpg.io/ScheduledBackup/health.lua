local health = require("fleettui")
local readiness = require("readiness")

local LATE_SECONDS = 600
local due = parseTime(field("status.nextScheduleTime"))

-- The operator moves the time on as it starts each backup, which has a verdict of its own.
if field("spec.suspend") == true then
  return health.suspended("No backups are scheduled")
elseif due and not health.within(due, LATE_SECONDS) then
  local message = "The backup that was due at " .. health.time(due) .. " has not started"
  return health.degraded(message, due)
elseif due or field("status.lastCheckTime") then
  return health.healthy("Scheduled")
end
return readiness.unreported()
