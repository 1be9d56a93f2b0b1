-- The `json` module. Each function returns nil and a message for what it cannot convert.
return function(shared)
  local MAX_DEPTH = 128

  -- Go also escapes what is special in HTML.
  local ESCAPES = {
    ['"'] = '\\"', ["\\"] = "\\\\", ["\n"] = "\\n", ["\r"] = "\\r", ["\t"] = "\\t",
    ["\b"] = "\\b", ["\f"] = "\\f", ["<"] = "\\u003c", [">"] = "\\u003e", ["&"] = "\\u0026",
  }
  for byte = 0, 31 do
    ESCAPES[string.char(byte)] = ESCAPES[string.char(byte)] or string.format("\\u%04x", byte)
  end

  local function quoted(text)
    shared.spend(#text)
    return '"' .. string.gsub(text, '[\0-\31"\\<>&]', ESCAPES) .. '"'
  end

  -- With a Lua function to call, C's sort stays within the limits.
  local function ascending(left, right)
    return left < right
  end

  local encoded

  -- Encoding stays in Lua: only here is the walk over a script's tables counted.
  local function encoded_table(value, depth)
    if depth > MAX_DEPTH then
      error("cannot encode a table that holds itself or is nested too deeply", 0)
    end
    local keys, count, pieces = {}, 0, {}
    for key in next, value do
      count = count + 1
      keys[#keys + 1] = type(key) == "string" and key or nil
    end
    if #keys == 0 then
      for index = 1, count do
        local item = rawget(value, index)
        if item == nil then
          error("cannot encode a list with gaps or invalid keys", 0)
        end
        pieces[index] = encoded(item, depth + 1)
      end
      return "[" .. table.concat(pieces, ",") .. "]"
    elseif #keys < count then
      error("cannot encode a table with mixed keys", 0)
    end
    table.sort(keys, ascending)
    for index, key in ipairs(keys) do
      pieces[index] = quoted(key) .. ":" .. encoded(value[key], depth + 1)
    end
    return "{" .. table.concat(pieces, ",") .. "}"
  end

  function encoded(value, depth)
    local kind = type(value)
    if kind == "string" then
      return quoted(value)
    elseif kind == "table" then
      return encoded_table(value, depth)
    elseif kind == "number" and value - value == 0 then
      local is_exact = value % 1 == 0 and math.abs(value) <= 2 ^ 53
      return is_exact and shared.number_text(value) or shared.shortest_text(value, 20, -6)
    elseif kind == "boolean" or kind == "nil" then
      return value == nil and "null" or tostring(value)
    end
    error("cannot encode " .. (kind == "number" and shared.number_text(value) or "a " .. kind), 0)
  end

  local json = {}
  shared.modules.json = json

  function json.encode(value)
    local ok, result = shared.unless_limited(pcall(encoded, value, 1))
    if not ok then
      return nil, result
    end
    return result
  end

  function json.decode(text)
    return shared.convert("json.decode", shared.argument(text, "string", 1, "decode"))
  end

  function json.fromYAML(text)
    return shared.convert("json.fromYAML", shared.argument(text, "string", 1, "fromYAML"))
  end

  function json.toYAML(value)
    local text, problem = json.encode(value)
    if not text then
      return nil, problem
    end
    return shared.convert("json.toYAML", text)
  end
end
