-- Gloo Edge reports one state, or one for each installation, by name or by enum number.
local health = require("fleettui")
local readiness = require("readiness")

local NAMES = { [0] = "Pending", "Accepted", "Rejected", "Warning" }
local STATES = {
  Pending = health.progressing,
  Accepted = health.healthy,
  Rejected = health.degraded,
  Warning = health.degraded,
}

-- Open-source Gloo reads these, but reports nothing on them.
local SILENT = { Settings = true, ListenerOption = true, HttpListenerOption = true }

local function judge(state, reason)
  return readiness.by_phase(NAMES[state or 0] or state, STATES, reason)
end

return function()
  local reports, installations = field("status.statuses"), {}
  for name, report in pairs(type(reports) == "table" and reports or {}) do
    installations[#installations + 1] = type(report) == "table" and name or nil
  end
  table.sort(installations)
  local verdict = field("status.state") and judge(field("status.state"), field("status.reason"))
  for _, name in ipairs(installations) do
    verdict = readiness.worse(verdict, judge(reports[name].state, reports[name].reason))
  end
  return verdict or (not SILENT[field("kind")] and readiness.unreported() or nil)
end
