local health = require("fleettui")
local readiness = require("readiness")

local LATE_SECONDS = 600
local due = readiness.text(field("status.nextScheduleTime"))

-- The operator moves the time on as it starts each backup, which has a verdict of its own.
if field("spec.suspend") == true then
  return health.suspended("No backups are scheduled")
elseif parseTime(due) and not health.within(due, LATE_SECONDS) then
  return health.degraded("The backup that was due at " .. due .. " has not started", due)
elseif due or field("status.lastCheckTime") then
  return health.healthy("Scheduled")
end
return readiness.unreported()
