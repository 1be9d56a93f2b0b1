-- cert-manager's Orders and Challenges, which carry the state that the ACME server gave.
local health = require("fleettui")
local readiness = require("readiness")

return function()
  -- A challenge that cannot be presented stays pending, with the solver's own error as its reason.
  -- One that cannot be cleaned up stays presented, and holds up the next for the same name.
  local state, reason = field("status.state"), readiness.text(field("status.reason"))
  local is_error = reason and not (reason:find("^Waiting") or reason:find("^Successfully"))
  if is_error and (state == "pending" or (state == "valid" and field("status.presented"))) then
    return health.degraded(reason)
  end
  return readiness.by_phase(state, {
    pending = health.progressing,
    ready = health.progressing, -- ready to be finalised
    processing = health.progressing,
    valid = health.healthy,
    invalid = health.degraded,
    expired = health.degraded,
    errored = health.degraded,
  }, field("status.reason"), field("status.failureTime"))
end
