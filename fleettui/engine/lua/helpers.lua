-- Global helper functions for scripts: labels, annotations, resources by key, and base64.
return function(shared)
  local globals, argument = shared.globals, shared.argument

  local function child(parent, key)
    if type(parent) == "table" then
      return rawget(parent, key)
    end
    return nil
  end

  for name, section in pairs({ getLabel = "labels", getAnnotation = "annotations" }) do
    globals[name] = function(object, key)
      local metadata = child(argument(object, "table", 1, name), "metadata")
      local value = child(child(metadata, section), argument(key, "string", 2, name))
      return type(value) == "string" and value or nil
    end
  end

  function globals.getResource(resources, key)
    argument(resources, "table", 1, "getResource")
    return child(resources, argument(key, "string", 2, "getResource"))
  end

  for _, name in ipairs({ "base64Encode", "base64Decode" }) do
    globals[name] = function(text)
      if text == "" then
        return nil, "the text is empty"
      end
      return shared.convert(name, argument(text, "string", 1, name))
    end
  end
end
