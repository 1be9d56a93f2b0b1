local health = require("fleettui")
local readiness = require("readiness")

-- Longhorn always makes a default target, which is unavailable until somebody gives it a URL.
if not readiness.text(field("spec.backupTargetURL")) then
  return nil
elseif field("status.available") == true then
  return health.healthy("Available")
end
local unavailable = readiness.condition_is("True", "Unavailable")
local is_about_the_blank = unavailable and health.explain(unavailable):find("URL is empty")
return not is_about_the_blank and readiness.from(health.degraded, unavailable)
  or readiness.unreported()
