"""Sveltos' kinds, and its words."""

from fleettui.model.objects import GroupKind
from fleettui.store.applications import DeployerTerms
from fleettui.store.provenance import application_name

GROUP = "config.projectsveltos.io"
CLUSTER_TYPE = "Sveltos"
SVELTOS_CLUSTER = GroupKind("lib.projectsveltos.io", "SveltosCluster")
CLUSTER_PROFILE = GroupKind(GROUP, "ClusterProfile")
PROFILE = GroupKind(GROUP, "Profile")
CLUSTER_SUMMARY = GroupKind(GROUP, "ClusterSummary")
CLUSTER_CONFIGURATION = GroupKind(GROUP, "ClusterConfiguration")

PROVISIONED = "Provisioned"
TERMS = DeployerTerms(
    title="Sveltos",
    noun="profile",
    done=PROVISIONED,
    failed=("FailedNonRetriable", "Failed"),
    release_caveat=(
        "Sveltos does not list a Helm release's objects, so a deleted one can go unnoticed"
    ),
    status_kinds=frozenset({CLUSTER_SUMMARY, CLUSTER_CONFIGURATION}),
    feature_label="projectsveltos.io/reason",
)


def profile_name(kind: str, name: str, namespace: str = "") -> str:
    """A profile's full name, as in `deployedBy`."""
    return application_name(kind, namespace if kind == PROFILE.kind else "", name)
