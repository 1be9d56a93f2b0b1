-- Sidecars that keep a Job's pod running after its work is done.
local health = require("fleettui")
local sidecars = {}

local EXIT_SECONDS = 300 -- for a sidecar to notice, flush what it holds and end

-- What serves another container and never ends by itself, by its name or its image's.
local SIDECARS = {
  "sidecar", "proxy$", "^proxyv2$", "^envoy", "^daprd$", "^consul%-dataplane$", "^vault%-agent",
  "^cloud%-?sql", "^pgbouncer$", "^fluent%-?bit$", "^fluentd$", "^filebeat$", "^promtail$",
  "^otc%-container$", "^otel%-collector", "^opentelemetry%-collector", "^jaeger%-agent$",
  "^datadog%-agent$", "^xray%-daemon$", "^log%-shipper$", "^log%-forwarder$", "^dind$",
}

local function is_sidecar(container)
  local image = string.match(string.match(container.image, "[^/]*$"), "^[^:@]*")
  for _, pattern in ipairs(SIDECARS) do
    if string.find(container.name, pattern) or string.find(image, pattern) then
      return true
    end
  end
end

local function belongs_to_job()
  for _, owner in ipairs(health.items(field("metadata.ownerReferences"))) do
    if owner.kind == "Job" then
      return true
    end
  end
end

-- A verdict for a pod in which only sidecars still run. The kubelet stops those among the init
-- containers itself.
function sidecars.holding_job(all)
  local running, done, done_at = {}, nil, nil
  for _, container in ipairs(all) do
    if not container.init and is_sidecar(container) then
      running[#running + 1] = container.running and container.name or nil
    elseif not container.init then
      local ended = container.ended and parseTime(container.ended.finishedAt)
      if not ended then
        return nil
      elseif ended > (done_at or 0) then
        done, done_at = container, ended
      end
    end
  end
  if done and #running > 0 and belongs_to_job() and not health.within(done_at, EXIT_SECONDS) then
    local message = string.format("sidecar %s keeps the Job from ending: %s completed at %s",
      table.concat(running, ", "), done.label, health.time(done_at))
    return health.because("JobHeldBySidecar", health.degraded(message, done_at))
  end
end

return sidecars
