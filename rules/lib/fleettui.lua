-- Verdicts, conditions and grace periods, for all rules.
local health = {}

-- Each takes a message and, where the object tells, the time at which the state began.
local function verdict(status)
  return function(message, since)
    return { status = status, message = message or "", since = since }
  end
end

health.healthy = verdict("Healthy")
health.suspended = verdict("Suspended")
health.progressing = verdict("Progressing")
health.unknown = verdict("Unknown")
health.degraded = verdict("Degraded")

-- The verdict, with a code for its cause.
function health.because(reason, found)
  found.reason = reason
  return found
end

-- An instant for a message, to the minute.
function health.time(instant)
  return os.date("%Y-%m-%d %H:%M UTC", instant)
end

-- The tables in a list. Anything that is not a list has none.
function health.items(list)
  local items = {}
  if type(list) == "table" then
    for _, item in ipairs(list) do
      if type(item) == "table" then
        items[#items + 1] = item
      end
    end
  end
  return items
end

-- The condition of this type, in the given list or else in status.conditions.
function health.condition(wanted, conditions)
  for _, condition in ipairs(health.items(conditions or field("status.conditions"))) do
    if condition.type == wanted then
      return condition
    end
  end
end

-- A condition's message, else its reason, else the fallback.
function health.explain(condition, fallback)
  for _, key in ipairs({ "message", "reason" }) do
    local text = condition and condition[key]
    if type(text) == "string" and text ~= "" then
      return text
    end
  end
  return fallback or ""
end

-- True until `seconds` after a timestamp, at which point the rule is run again.
-- An absent timestamp gives no grace.
function health.within(timestamp, seconds)
  local start = type(timestamp) == "number" and timestamp or parseTime(timestamp)
  if start and now < start + seconds then
    recheckAt(start + seconds)
    return true
  end
  return false
end

-- Whether a status, or the given observedGeneration, describes an older spec.
function health.is_behind(observed)
  observed = tonumber(observed or field("status.observedGeneration"))
  local generation = tonumber(field("metadata.generation"))
  return observed ~= nil and generation ~= nil and observed < generation
end

return health
