-- The modules `related/<group>/<Kind>`, with which a script looks up other objects.
return function(shared)
  local encode, argument = shared.modules.json.encode, shared.argument

  local function look_up(request, namespace, function_name)
    request.namespace = namespace ~= nil and argument(namespace, "string", 2, function_name) or nil
    local text = encode(request)
    if not text then
      error("bad argument #1 to 'list' (a selector expected)")
    end
    local found, problem = shared.convert("related", text)
    return found or error(request.module .. ": " .. problem)
  end

  function shared.related_module(module)
    return {
      get = function(name, namespace)
        local request = { module = module, name = argument(name, "string", 1, "get") }
        return look_up(request, namespace, "get")[1]
      end,
      list = function(selector, namespace)
        return look_up({ module = module, selector = selector }, namespace, "list")
      end,
    }
  end
end
