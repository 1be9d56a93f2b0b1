"""Simulated autoscalers and disruption budgets, which follow a workload's pods."""

from fleettui.demo.controllers.workloads import Workload
from fleettui.model.objects import Object

_TARGET_UTILIZATION = 70
_ABLE_TO_SCALE = "ReadyForNewScale", "recommended size matches current size"
_METRIC_FOUND = (
    "ValidMetricFound",
    "the HPA was able to successfully calculate a replica count from cpu resource utilization "
    "(percentage of request)",
)
_WITHIN_RANGE = "DesiredWithinRange", "the desired count is within the acceptable range"


def add_autoscaler(workload: Workload) -> None:
    cluster = workload.cluster
    target = {"type": "Utilization", "averageUtilization": _TARGET_UTILIZATION}
    spec = {
        "scaleTargetRef": {"apiVersion": "apps/v1", "kind": "Deployment", "name": workload.name},
        "minReplicas": 1,
        "maxReplicas": 20,
        "metrics": [{"type": "Resource", "resource": {"name": "cpu", "target": target}}],
    }
    used = _TARGET_UTILIZATION - cluster.random.randrange(1, 7)
    current = {"averageUtilization": used, "averageValue": f"{used * 250 // 100}m"}
    status: Object = {
        "currentMetrics": [{"type": "Resource", "resource": {"name": "cpu", "current": current}}]
    }
    cluster.set_condition(status, "AbleToScale", True, *_ABLE_TO_SCALE)
    cluster.set_condition(status, "ScalingActive", True, *_METRIC_FOUND)
    cluster.set_condition(status, "ScalingLimited", False, *_WITHIN_RANGE)
    autoscaler = cluster.new(
        "autoscaling/v2",
        "HorizontalPodAutoscaler",
        workload.path,
        generation=None,
        spec=spec,
        status=status,
    )

    def follow_replicas() -> None:
        wanted = workload.spec["replicas"]
        before = status.get("desiredReplicas", wanted)
        why = _ABLE_TO_SCALE
        if wanted != before:
            status["lastScaleTime"] = cluster.timestamp
            rescaled = f"the HPA controller was able to update the target scale to {wanted}"
            why = "SucceededRescale", rescaled
        cluster.set_condition(status, "AbleToScale", True, *why)
        status.update(currentReplicas=before, desiredReplicas=wanted)
        cluster.put(autoscaler)

    workload.on_publish.append(follow_replicas)


def add_disruption_budget(workload: Workload) -> None:
    cluster = workload.cluster
    spec = {"maxUnavailable": "34%", "selector": {"matchLabels": workload.labels}}
    status: Object = {"observedGeneration": 1}
    budget = cluster.new(
        "policy/v1", "PodDisruptionBudget", workload.path, spec=spec, status=status
    )

    def follow_pods() -> None:
        expected = workload.spec["replicas"]
        desired = expected * 66 // 100  # the unavailable share is rounded up
        allowed = max(0, workload.ready_count - desired)
        status.update(
            disruptionsAllowed=allowed,
            currentHealthy=workload.ready_count,
            desiredHealthy=desired,
            expectedPods=expected,
        )
        reason = "SufficientPods" if allowed else "InsufficientPods"
        condition = cluster.set_condition(status, "DisruptionAllowed", allowed > 0, reason)
        condition.update(message="", observedGeneration=1)
        cluster.put(budget)

    workload.on_publish.append(follow_pods)
