"""The demo's Sveltos profiles, and the annotations that they leave on what they deploy."""

from typing import NamedTuple

from fleettui.model.objects import Object


class Resource(NamedTuple):
    """A reference to an object that a profile applies."""

    api_version: str
    kind: str
    path: str  # NAME or NAMESPACE/NAME


class Profile(NamedTuple):
    """A ClusterProfile in the demo.

    It installs a Helm chart into a namespace of its own name, or else applies `resources`.
    """

    name: str
    chart_version: str = ""
    resources: tuple[Resource, ...] = ()
    depends_on: tuple[str, ...] = ()
    checks: tuple[Object, ...] = ()
    gated: bool = False  # global rules block its gate

    @property
    def feature(self) -> str:
        return "Helm" if self.chart_version else "Resources"


DASHBOARDS = Resource("v1", "ConfigMap", "monitoring/grafana-dashboards")

_CHART_KINDS = (
    "Deployment",
    "Service",
    "Ingress",
    "PodDisruptionBudget",
    "Certificate",
    "Database",
)
_POLICY_IS_READY = """\
function evaluate()
  for _, condition in ipairs(obj.status.conditions or {}) do
    if condition.type == "Ready" then
      return {healthy = condition.status == "True", message = condition.message}
    end
  end
  return {healthy = false, message = "no Ready condition yet"}
end
"""
_SHOP_CHECKS: tuple[Object, ...] = (
    {
        "name": "storefront-serves",
        "group": "apps",
        "version": "v1",
        "kind": "Deployment",
        "namespace": "shop",
        "labelFilters": [{"key": "app", "operation": "Equal", "value": "storefront"}],
        "evaluateCEL": [{"name": "available", "rule": "resource.status.availableReplicas > 0"}],
    },
)
_INGRESS_CHECKS: tuple[Object, ...] = (
    {
        "name": "error-rate",
        "metricSource": {"url": "http://prometheus.monitoring:9090"},
        "metricQueries": [{"name": "errors", "query": "ingress:errors:ratio5m"}],
        "script": "function evaluate() return {healthy = metrics.errors < 0.01} end",
    },
)
_POLICY_CHECKS: tuple[Object, ...] = (
    {
        "name": "policies-ready",
        "group": "kyverno.io",
        "version": "v1",
        "kind": "ClusterPolicy",
        "script": _POLICY_IS_READY,
    },
)

PROFILES = (
    Profile("cert-manager", "1.18.2"),
    Profile("ingress-nginx", "4.13.0", depends_on=("cert-manager",), checks=_INGRESS_CHECKS),
    Profile("kyverno", "3.5.1"),
    Profile(
        "policies",
        resources=(
            Resource("kyverno.io/v1", "ClusterPolicy", "require-app-label"),
            Resource("kyverno.io/v1", "ClusterPolicy", "no-latest-tag"),
            Resource("policies.kyverno.io/v1", "ValidatingPolicy", "verify-images"),
            Resource("policies.kyverno.io/v1", "ValidatingPolicy", "no-host-network"),
        ),
        depends_on=("kyverno",),
        checks=_POLICY_CHECKS,
    ),
    Profile(
        "grafana",
        resources=(
            Resource("apps/v1", "Deployment", "monitoring/grafana"),
            Resource("v1", "Service", "monitoring/grafana"),
            DASHBOARDS,
        ),
    ),
    Profile("shop", "2.14.0", depends_on=("ingress-nginx",), checks=_SHOP_CHECKS, gated=True),
)

_RELEASES = {profile.name for profile in PROFILES if profile.chart_version}
_OWNERS = {(each.kind, each.path): p.name for p in PROFILES for each in p.resources}


def tracking_annotations(kind: str, path: str) -> dict[str, str]:
    """Returns the annotations that Helm or Sveltos would put on an object."""
    namespace = path.rpartition("/")[0]
    if kind in _CHART_KINDS and namespace in _RELEASES:
        return {"meta.helm.sh/release-name": namespace, "meta.helm.sh/release-namespace": namespace}
    if owner := _OWNERS.get((kind, path)):
        return {
            "projectsveltos.io/owner-kind": "ClusterProfile",
            "projectsveltos.io/owner-name": owner,
        }
    return {}
