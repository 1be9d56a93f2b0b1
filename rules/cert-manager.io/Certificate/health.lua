local health = require("fleettui")
local kubernetes = require("kubernetes")
local readiness = require("readiness")

local PASSING = {
  DoesNotExist = true, InProgress = true, Pending = true, TemporaryCertificate = true,
}
local RENEWAL_START_SECONDS = 600 -- time for cert-manager to restart
local LONGEST_NOTICE_SECONDS = 14 * 86400
local WRAPPERS = {
  "^The certificate request has failed to complete and will be retried: ",
  '^Failed to wait for order resource "[^"]*" to become ready: ',
  '^order is in "errored" state: ',
}

local ready = health.condition("Ready") or {}
local issuing = health.condition("Issuing") or {}
local expires = parseTime(field("status.notAfter"))
local renews = parseTime(field("status.renewalTime"))
local failed_at = parseTime(field("status.lastFailureTime"))

-- Issuing is removed on success. When False it has the request's reason, which can be any word.
local refusal = issuing.status == "False" and health.explain(issuing, "no reason given")
for _, wrapper in ipairs(refusal and WRAPPERS or {}) do
  refusal = string.gsub(refusal, wrapper .. "(%S)", "%1")
end

-- Ready is only as fresh as cert-manager's last look.
if expires and not health.within(expires, 0) then
  local message = "expired at " .. health.time(expires)
  message = refusal and message .. ", and its renewal failed: " .. refusal or message
  return health.because("CertificateExpired", health.degraded(message, expires))
elseif ready.status == "False" and ready.reason == "Expired" then
  return health.because("CertificateExpired", readiness.from(health.degraded, ready))
end

local function failure(detail, since)
  local renewing = expires or ready.status == "True"
  local headline = (renewing and "renewal" or "issuance") .. " failed"
  local attempts = kubernetes.count(field("status.failedIssuanceAttempts"))
  headline = attempts > 1 and string.format("%s %d times", headline, attempts) or headline
  headline = expires and headline .. ", expires " .. health.time(expires) or headline
  return health.because("CertificateNotIssued", health.degraded(headline .. ": " .. detail, since))
end

-- Why a certificate that is still valid is likely to expire, if it is.
local function neglect()
  if renews and renews < expires then
    return not health.within(renews, RENEWAL_START_SECONDS)
      and "its renewal, due at " .. health.time(renews) .. ", has not begun"
  end
  local lifetime = expires - (parseTime(field("status.notBefore")) or -math.huge)
  local notice = math.min(LONGEST_NOTICE_SECONDS, lifetime / 6)
  return not health.within(expires - notice, 0) and "no renewal is planned"
end

-- Ready stays True through a failed renewal, until the old certificate expires.
if refusal then
  local outdated = readiness.outdated(issuing)
  -- The failure of a spec that was taken back stays in the status until the next renewal.
  local taken_back = outdated and ready.status == "True" and health.within(renews, 0)
  if not taken_back then
    return outdated and readiness.outdated(ready) or failure(refusal, issuing.lastTransitionTime)
  end
elseif issuing.status == "True" and failed_at then
  return failure("trying again", failed_at)
elseif issuing.status == "True" then
  local verdict = readiness.from(health.progressing, issuing)
  if expires then
    verdict.message = "renewing, expires " .. health.time(expires) .. ": " .. verdict.message
  end
  return verdict
end

local verdict = readiness.by_condition("Ready", PASSING)
local risk = verdict.status == "Healthy" and expires and neglect()
if risk then
  verdict.message = "expires " .. health.time(expires) .. ", and " .. risk
  return health.because("CertificateExpiresSoon", verdict)
end
return verdict
