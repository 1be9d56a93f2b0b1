-- What the statuses of a pod's containers say.
local health = require("fleettui")
local kubernetes = require("kubernetes")
local count, map, text = kubernetes.count, kubernetes.map, kubernetes.text
local with_detail = kubernetes.with_detail
local containers = {}

local ALARM_SECONDS = 300 -- how long a crash counts against a container that is ready again
local STABLE_SECONDS = 600 -- a run this long makes the kubelet forget earlier crashes
local LOOP_RESTARTS = 3

local PULL_REASONS = {
  ErrImagePull = "cannot be pulled",
  ImagePullBackOff = "cannot be pulled",
  RegistryUnavailable = "cannot be pulled",
  ImageInspectError = "cannot be read",
  SignatureValidationFailed = "has a bad signature",
  ErrImageNeverPull = "not on the node",
  InvalidImageName = "is not a valid name",
}
local PULL_CAUSES = {
  { "toomanyrequests", "rate-limited" },
  { "too many requests", "rate-limited" },
  { "unauthorized", "access denied" },
  { "denied", "access denied" },
  { "forbidden", "access denied" },
  { "no match for platform", "not built for this node" },
  { "not found", "not found" },
  { "manifest unknown", "not found" },
  { "dial tcp", "registry unreachable" },
}
local CONFIG_CAUSES = {
  { 'secret "([^"]+)" not found', "secret %s not found" },
  { 'configmap "([^"]+)" not found', "configmap %s not found" },
  { "couldn't find key", "config key missing" },
  { "runasnonroot", "image would run as root" },
}

-- The names of the containers whose termination message may be the end of their log.
local function quoting_logs(specs)
  local names = {}
  for _, spec in ipairs(health.items(specs)) do
    names[text(spec.name) or "?"] = spec.terminationMessagePolicy == "FallbackToLogsOnError"
  end
  return names
end

-- Init containers first, as they hold up the rest.
function containers.all()
  local all = {}
  local function add(statuses, specs, role)
    local quotes_log = quoting_logs(specs)
    for _, status in ipairs(health.items(statuses)) do
      local state = map(status.state)
      all[#all + 1] = {
        name = text(status.name) or "?",
        label = role .. " " .. (text(status.name) or "?"),
        init = role ~= "container",
        image = text(status.image) or "?",
        quotes_log = quotes_log[text(status.name) or "?"],
        ready = status.ready == true,
        restarts = count(status.restartCount),
        waiting = state.waiting and map(state.waiting),
        running = state.running and map(state.running),
        ended = state.terminated and map(state.terminated),
        previous = map(map(status.lastState).terminated),
      }
    end
  end
  local init_specs = field("spec.initContainers", "name", "terminationMessagePolicy")
  local specs = field("spec.containers", "name", "terminationMessagePolicy")
  add(field("status.initContainerStatuses"), init_specs, "init container")
  add(field("status.containerStatuses"), specs, "container")
  return all
end

local function failed(run)
  return run and (count(run.exitCode) ~= 0 or run.reason == "OOMKilled")
end

local function ending(run)
  return run.reason == "OOMKilled" and "OOM-killed" or string.format("exit %d", count(run.exitCode))
end

-- Verdicts are published, so they hold no log text.
local function termination_message(container, run)
  local never_ran = run.reason == "StartError" or run.reason == "ContainerCannotRun"
  return (never_ran or not container.quotes_log) and run.message or nil
end

-- The kubelet's own message is left out: it holds a back-off time that keeps changing.
local function crash_loop(container, run)
  local how = (run.exitCode or run.reason) and ", " .. ending(run) or ""
  return with_detail(container.label .. " crash-loops" .. how, termination_message(container, run))
end

local function failure(container, run)
  local how = run.reason == "OOMKilled" and " was OOM-killed" or " failed, " .. ending(run)
  return with_detail(container.label .. how, termination_message(container, run))
end

local function short_image(image)
  local name = string.match(image, "[^/]*$")
  return (string.gsub(name, "@sha256:(%x%x%x%x%x%x%x)%x*", "@%1"))
end

local function cannot_start(container)
  local reason, detail = text(container.waiting.reason) or "", container.waiting.message
  if reason == "CrashLoopBackOff" then
    return crash_loop(container, container.previous)
  elseif PULL_REASONS[reason] then
    local cause = kubernetes.recognise(detail, PULL_CAUSES) or PULL_REASONS[reason]
    return with_detail("image " .. short_image(container.image) .. " " .. cause, detail)
  elseif reason:find("^Err") or reason:find("Error$") or reason:find("BackOff$") then
    local cause = kubernetes.recognise(detail, CONFIG_CAUSES)
    local message = with_detail(container.label .. " cannot start", text(detail) or reason)
    return cause and cause .. ", " .. message or message
  end
end

local function was_brief(run)
  local started, finished = parseTime(run.startedAt), parseTime(run.finishedAt)
  return not (started and finished) or finished - started < STABLE_SECONDS
end

-- Why a container is not working, if it is at fault. A crash loop passes through waiting,
-- running and terminated, and reads the same in each.
function containers.fault(container)
  local ended, previous = container.ended, container.previous
  if container.waiting then
    return cannot_start(container)
  elseif failed(ended) then
    local looping = container.restarts > 0 and was_brief(ended)
    return (looping and crash_loop or failure)(container, ended)
  elseif container.running and not container.ready and failed(previous) and was_brief(previous) then
    local crashed = parseTime(previous.finishedAt)
    if not crashed or health.within(crashed, STABLE_SECONDS) then
      return (container.restarts > 1 and crash_loop or failure)(container, previous)
    end
  end
end

-- The container that failed first. The others, such as sidecars, were stopped because of it.
function containers.final_failure(all)
  local first, first_at
  for _, container in ipairs(all) do
    if failed(container.ended) then
      local at = parseTime(container.ended.finishedAt) or 0
      if not first or at < first_at or (at == first_at and first.init) then
        first, first_at = container, at
      end
    end
  end
  return first and failure(first, first.ended), first
end

-- For a ready pod: a recent crash raises an alarm, and an older one leaves a note.
function containers.after_restart(all)
  local note = ""
  for _, container in ipairs(all) do
    local run = container.previous
    if container.running and failed(run) then
      -- Without a readiness probe, a crash-looping container is ready between crashes.
      local looping = container.restarts >= LOOP_RESTARTS and was_brief(run)
      local alarming = looping or run.reason == "OOMKilled"
      if alarming and health.within(run.finishedAt, ALARM_SECONDS) then
        return health.degraded((looping and crash_loop or failure)(container, run), run.finishedAt)
      end
      local time = text(run.finishedAt) and " at " .. run.finishedAt or ""
      local restarts = container.restarts
      local times = restarts > 1 and string.format(" %d times, last", restarts) or ","
      note = container.label .. " restarted" .. times .. " " .. ending(run) .. time
    end
  end
  return health.healthy(note)
end

return containers
