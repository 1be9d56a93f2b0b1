-- The `strings` module: Go's package of that name. Indexes are bytes from 0, or -1 for none.
return function(shared)
  local sub, byte, char, floor = string.sub, string.byte, string.char, math.floor
  local find_plain = shared.find_plain
  local CHARACTER = "()([\0-\255][\128-\191]?[\128-\191]?[\128-\191]?)"
  local REPLACEMENT = 0xFFFD

  local function character(code)
    local is_valid = code >= 0 and code <= 0x10FFFF and (code < 0xD800 or code > 0xDFFF)
    code = is_valid and floor(code) or REPLACEMENT
    if code < 128 then
      return char(code)
    end
    local tail, room = "", 64
    while code >= room do
      tail, code, room = char(128 + code % 64) .. tail, floor(code / 64), room / 2
    end
    return char(256 - 2 * room + code) .. tail
  end
  shared.character = character

  local function code_of(letter)
    if #letter == 1 then
      return byte(letter) < 128 and byte(letter) or REPLACEMENT
    end
    local code = byte(letter) % 2 ^ (7 - #letter)
    for index = 2, #letter do
      code = code * 64 + byte(letter, index) % 64
    end
    return code
  end

  local SPACES = {}
  for _, range in ipairs({
    { 9, 13 }, { 32 }, { 0x85 }, { 0xA0 }, { 0x1680 }, { 0x2000, 0x200A }, { 0x2028, 0x2029 },
    { 0x202F }, { 0x205F }, { 0x3000 },
  }) do
    for code = range[1], range[#range] do
      SPACES[character(code)] = true
    end
  end

  -- A test takes a character.
  local function is_space(letter)
    return SPACES[letter]
  end

  local function one_of(letters)
    return function(letter)
      return find_plain(letters, letter, 1)
    end
  end

  local function by_code(test)
    return function(letter)
      return test(code_of(letter))
    end
  end

  local function negated(test)
    return function(letter)
      return not test(letter)
    end
  end

  local function index(text, part)
    return (find_plain(text, part, 1) or 0) - 1
  end

  local function last_index(text, part)
    local found = index(string.reverse(text), string.reverse(part))
    return found < 0 and -1 or #text - found - #part
  end

  local function index_where(text, test)
    for start, letter in string.gmatch(text, CHARACTER) do
      if test(letter) then
        return start - 1
      end
    end
    return -1
  end

  -- Also returns the offset of that character's last byte.
  local function last_index_where(text, test)
    local last = #text
    for start = #text, 1, -1 do
      if start == 1 or floor(byte(text, start) / 64) ~= 2 then
        if test(sub(text, start, last)) then
          return start - 1, last
        end
        last = start - 1
      end
    end
    return -1, 0
  end

  local function trim_left(text, test)
    local kept = index_where(text, negated(test))
    return kept < 0 and "" or sub(text, kept + 1)
  end

  local function trim_right(text, test)
    return sub(text, 1, select(2, last_index_where(text, negated(test))))
  end

  local function trim(text, test)
    return trim_right(trim_left(text, test), test)
  end

  local function fields(text, test)
    local found, start = {}, nil
    for at, letter in string.gmatch(text, CHARACTER) do
      if not test(letter) then
        start = start or at
      elseif start then
        found[#found + 1], start = sub(text, start, at - 1), nil
      end
    end
    found[#found + 1] = start and sub(text, start)
    return found
  end

  -- At most `most` pieces, if that is positive. An empty separator splits into characters.
  local function split(text, separator, most, keeps_separator)
    if most == 0 then
      return nil
    end
    local pieces, from = {}, 1
    while #pieces + 1 ~= most do
      local first, last = find_plain(text, separator, from)
      if separator == "" then
        last = select(2, string.find(text, CHARACTER, from)) or #text
        first = last < #text and last + 1
      end
      if not first then
        break
      end
      pieces[#pieces + 1], from = sub(text, from, keeps_separator and last or first - 1), last + 1
    end
    if text ~= "" or separator ~= "" then
      pieces[#pieces + 1] = sub(text, from)
    end
    return pieces
  end

  local function replace(text, old, new, most)
    if most == 0 then
      return text
    elseif old ~= "" then
      return table.concat(split(text, old, most < 0 and -1 or most + 1), new)
    end
    local pieces = split(text, "", most)
    local ends_too = text ~= "" and (most < 0 or most > #pieces)
    return new .. table.concat(pieces, new) .. (ends_too and new or "")
  end

  local function count(text, part)
    return #split(text, part) + (part == "" and 1 or -1)
  end

  local function join(list, separator)
    local texts = {}
    for _, item in ipairs(list) do
      texts[#texts + 1] = type(item) == "string" and item or nil
    end
    return table.concat(texts, separator)
  end

  local function map(change, text)
    return (string.gsub(text, CHARACTER, function(_, letter)
      local code = shared.argument(change(code_of(letter)), "number", 1, "Map")
      return code < 0 and "" or character(code)
    end))
  end

  local function casing(name, in_ascii)
    return function(text)
      return string.find(text, "[\128-\255]") and shared.convert(name, text) or in_ascii(text)
    end
  end
  local lower = casing("strings.ToLower", string.lower)
  local upper = casing("strings.ToUpper", string.upper)

  local function title(text)
    return (string.gsub(text, "%f[%w_\128-\255].[\128-\191]*", upper))
  end

  local function has_prefix(text, prefix)
    return sub(text, 1, #prefix) == prefix
  end

  local function has_suffix(text, suffix)
    return suffix == "" or sub(text, -#suffix) == suffix
  end

  local function trim_prefix(text, prefix)
    return has_prefix(text, prefix) and sub(text, #prefix + 1) or text
  end

  local function trim_suffix(text, suffix)
    return has_suffix(text, suffix) and sub(text, 1, #text - #suffix) or text
  end

  local function as_boolean(search)
    return function(...)
      return search(...) >= 0
    end
  end

  -- How each kind of argument is read.
  local function reader(wanted, convert)
    return function(value, position, name)
      value = shared.argument(value, wanted, position, name)
      return convert and convert(value) or value
    end
  end
  local TEXT, LIST, FUNCTION = reader("string"), reader("table"), reader("function")
  local SET, TEST = reader("string", one_of), reader("function", by_code)
  local NUMBER, RUNE = shared.integer, reader("number", character)
  local function BYTE(...)
    return char(NUMBER(...) % 256)
  end

  local definitions = {
    Compare = { function(a, b) return a == b and 0 or a < b and -1 or 1 end, TEXT, TEXT },
    Contains = { as_boolean(index), TEXT, TEXT },
    ContainsAny = { as_boolean(index_where), TEXT, SET },
    ContainsRune = { as_boolean(index), TEXT, RUNE },
    Count = { count, TEXT, TEXT },
    EqualFold = { function(a, b) return lower(upper(a)) == lower(upper(b)) end, TEXT, TEXT },
    Fields = { function(text) return fields(text, is_space) end, TEXT },
    FieldsFunc = { fields, TEXT, TEST },
    HasPrefix = { has_prefix, TEXT, TEXT },
    HasSuffix = { has_suffix, TEXT, TEXT },
    Index = { index, TEXT, TEXT },
    IndexAny = { index_where, TEXT, SET },
    IndexByte = { index, TEXT, BYTE },
    IndexFunc = { index_where, TEXT, TEST },
    IndexRune = { index, TEXT, RUNE },
    Join = { join, LIST, TEXT },
    LastIndex = { last_index, TEXT, TEXT },
    LastIndexAny = { last_index_where, TEXT, SET },
    LastIndexByte = { last_index, TEXT, BYTE },
    LastIndexFunc = { last_index_where, TEXT, TEST },
    Map = { map, FUNCTION, TEXT },
    Repeat = { shared.repeated, TEXT, NUMBER },
    Replace = { replace, TEXT, TEXT, TEXT, NUMBER },
    Split = { split, TEXT, TEXT },
    SplitAfter = { function(text, after) return split(text, after, -1, true) end, TEXT, TEXT },
    SplitAfterN = { function(a, b, most) return split(a, b, most, true) end, TEXT, TEXT, NUMBER },
    SplitN = { split, TEXT, TEXT, NUMBER },
    Title = { title, TEXT },
    ToLower = { lower, TEXT },
    ToTitle = { upper, TEXT },
    ToUpper = { upper, TEXT },
    Trim = { trim, TEXT, SET },
    TrimFunc = { trim, TEXT, TEST },
    TrimLeft = { trim_left, TEXT, SET },
    TrimLeftFunc = { trim_left, TEXT, TEST },
    TrimPrefix = { trim_prefix, TEXT, TEXT },
    TrimRight = { trim_right, TEXT, SET },
    TrimRightFunc = { trim_right, TEXT, TEST },
    TrimSpace = { function(text) return trim(text, is_space) end, TEXT },
    TrimSuffix = { trim_suffix, TEXT, TEXT },
  }

  shared.modules.strings = {}
  for name, definition in pairs(definitions) do
    shared.modules.strings[name] = function(...)
      local given, arguments = { ... }, {}
      for position = 1, #definition - 1 do
        arguments[position] = definition[position + 1](given[position], position, name)
      end
      return (definition[1](table.unpack(arguments)))
    end
  end
end
