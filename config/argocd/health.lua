-- Argo CD's health check for a job, a class or a schedule. It belongs in the
-- argocd-cm ConfigMap, as resource.customizations.health.lifeboat.dev_KIND.
local status = obj.status
if status == nil or status.observedGeneration ~= obj.metadata.generation then
  return { status = "Progressing", message = "Waiting for the operator to see this spec." }
end

local verdicts = { Ready = "Healthy", Stalled = "Degraded", Suspended = "Suspended", Reconciling = "Progressing" }
for _, condition in ipairs(status.conditions or {}) do
  if condition.status == "True" and verdicts[condition.type] ~= nil then
    return { status = verdicts[condition.type], message = condition.reason .. ": " .. condition.message }
  end
end
return { status = "Progressing", message = "Waiting for the operator to act on this spec." }
