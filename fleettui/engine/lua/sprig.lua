-- The modules `sprig` and `runes`. What works on text is in the Python package `go_functions`.
return function(shared)
  local encode, argument = shared.modules.json.encode, shared.argument

  local function in_python(name, ...)
    local call = { name, ... }
    for index = 1, select("#", ...) + 1 do
      call[index] = encode(call[index]) or "null"
    end
    local results, problem = shared.convert("sprig and runes", "[" .. table.concat(call, ",") .. "]")
    if not results then
      error(name .. ": " .. problem)
    elseif results.failure then
      return nil, results.failure
    end
    return results.value
  end

  local function module(name)
    local function python_function(_, key)
      return function(...)
        return in_python(name .. "." .. tostring(key), ...)
      end
    end
    shared.modules[name] = setmetatable({}, { __index = python_function, __metatable = false })
    return shared.modules[name]
  end

  module("runes")
  local sprig = module("sprig")

  local function empty(value)
    return not value or value == 0 or value == "" or type(value) == "table" and next(value) == nil
  end
  sprig.empty = empty

  -- The values of a table that pass a test, with a list's in their order.
  local function filtered(list, name, test)
    local kept = {}
    for _, value in shared.globals.pairs(argument(list, "table", 1, name)) do
      if test(value) then
        kept[#kept + 1] = value
      end
    end
    return kept
  end

  local function filled(value)
    return not empty(value)
  end

  function sprig.all(list)
    return #filtered(list, "all", empty) == 0
  end

  function sprig.any(list)
    return #filtered(list, "any", filled) > 0
  end

  function sprig.compact(list)
    return filtered(list, "compact", filled)
  end

  function sprig.uniq(list)
    local seen = {}
    return filtered(list, "uniq", function(value)
      local key = type(value) == "table" and value or shared.globals.tostring(value)
      local is_new = not seen[key]
      seen[key] = true
      return is_new
    end)
  end

  function sprig.coalesce(...)
    local values = { ... }
    for index = 1, select("#", ...) do
      if filled(values[index]) then
        return values[index]
      end
    end
    return nil
  end

  function sprig.ternary(if_true, if_false, condition)
    if argument(condition, "boolean", 3, "ternary") then
      return if_true
    end
    return if_false
  end

  function sprig.ago(instant)
    local seconds = shared.libraries.os.time() - math.floor(argument(instant, "number", 1, "ago"))
    return in_python("sprig.duration", seconds)
  end
end
