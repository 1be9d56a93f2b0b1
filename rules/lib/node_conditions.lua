-- What the conditions of a ready node mean. Add-ons set conditions of both polarities, and many
-- that only inform, such as SysctlChanged, so only names that spell a fault count.
local kubernetes = require("kubernetes")
local node_conditions = {}

local FAULTS_WHEN_TRUE = {
  DiskPressure = "low on disk",
  MemoryPressure = "low on memory",
  PIDPressure = "low on process IDs",
  OutOfDisk = "out of disk",
  NetworkUnavailable = "network unavailable",
  -- node-problem-detector, and what GKE and AKS add to it
  KernelDeadlock = "kernel deadlock",
  ReadonlyFilesystem = "file system is read-only",
  ReadOnlyRootFileSystem = "root file system is read-only",
  StoragePressureRootFileSystem = "root file system is nearly full",
  XfsShutdown = "XFS has shut down",
  CperHardwareErrorFatal = "fatal hardware error",
  DiskBadBlock = "disk has bad blocks",
  GPUMissing = "a GPU is missing",
}
local NAMES_WHEN_TRUE = {
  "Problem$", "Problems$", "Unhealthy$", "^Unhealthy", "Pressure$", "^Frequent", "^Corrupt",
  "Error$", "Errors$", "Failure$", "Failed$", "Fatal$", "Unavailable$", "Unreachable$",
  "NotReady$", "Offline$", "Flapping$", "Exhausted$", "Hung$", "Down$",
  "Read[Oo]nly$", "Full$", "Deadlock$", "Broken$", "Fault$", "Degraded$",
}
-- EKS' node monitoring agent. What is not fatal it reports as an Event.
local FAULTS_WHEN_FALSE = {
  AcceleratedHardwareReady = "accelerator fault",
  ContainerRuntimeReady = "container runtime fault",
  KernelReady = "kernel fault",
  NetworkingReady = "networking fault",
  StorageReady = "storage fault",
}
local NAMES_WHEN_FALSE = { "Healthy$", "%wReady$" }
-- These tell of what is planned or of a setting, whatever else their names hold.
local INFORMATIVE = {
  "^Deprecated", "Scheduled$", "Maintenance", "Upgrade", "Drain", "Scale", "^No%u",
}

local function matches(name, patterns)
  for _, pattern in ipairs(patterns) do
    if string.find(name, pattern) then
      return true
    end
  end
end

-- The fault that a condition reports, if any, and whether a new node may start out with it.
function node_conditions.fault(condition)
  local name = string.match(kubernetes.text(condition.type) or "", "[^/]*$")
  if condition.status == "True" then
    local named = matches(name, NAMES_WHEN_TRUE) and not matches(name, INFORMATIVE)
    return FAULTS_WHEN_TRUE[name] or named and name or nil, name == "NetworkUnavailable"
  elseif condition.status == "False" and FAULTS_WHEN_FALSE[name] then
    local code = kubernetes.text(condition.reason)
    return FAULTS_WHEN_FALSE[name] .. (code and " (" .. code .. ")" or ""), true
  elseif condition.status == "False" and matches(name, NAMES_WHEN_FALSE) then
    local is_inverted = matches(name, NAMES_WHEN_TRUE) or matches(name, INFORMATIVE)
    return not is_inverted and name .. " is False" or nil, true
  end
end

return node_conditions
