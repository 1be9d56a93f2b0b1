local health = require("fleettui")
local readiness = require("readiness")

-- Conditions such as Multipathd and KernelModulesLoaded are advice, and Schedulable is a choice.
local verdict, disks, names = readiness.by_condition("Ready"), field("status.diskStatus"), {}
verdict = readiness.worse(verdict, readiness.when("False", { "MountPropagation" }, health.degraded))
for name in pairs(readiness.map(disks)) do
  names[#names + 1] = tostring(name)
end
table.sort(names)
for _, name in ipairs(names) do
  local conditions = health.items(readiness.map(disks[name]).conditions)
  local failed = readiness.when("False", { "Ready" }, health.degraded, conditions)
  verdict = readiness.worse(verdict, readiness.about("Disk " .. name, failed))
end
return verdict
