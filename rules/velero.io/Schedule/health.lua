local health = require("fleettui")
local readiness = require("readiness")

-- Velero holds a backup back while the one before it runs.
local LATE_SECONDS = 3600

local function missed()
  local last = parseTime(field("status.lastBackup"))
  local from = last and math.max(last, parseTime(field("status.lastSkipped")) or 0)
  local due = from and cronNext(tostring(field("spec.schedule")), from)
  if due and not health.within(due, LATE_SECONDS) then
    local message = "The backup that was due at " .. health.time(due) .. " has not started"
    return health.degraded(message, due)
  end
end

local pause = field("spec.paused") == true and health.suspended("Paused")
local verdict = readiness.by_phase(field("status.phase"), {
  New = health.progressing,
  Enabled = health.healthy,
  FailedValidation = health.degraded,
}, readiness.map(field("status.validationErrors"))[1])

return not pause and verdict.status == "Healthy" and missed()
  or readiness.unless_failed(pause, verdict)
