"""Objects that a profile deployed and that are not there."""

from fleettui.model.objects import GroupVersionKind
from fleettui.model.verdict import Status, Verdict
from fleettui.store.cluster import Cluster

RULE = "builtin/existence"


def note_missing(cluster: Cluster, now: float) -> None:
    """Only where the kind has been listed: before that, absence proves nothing."""
    expected = cluster.provenance.expected
    for record in [record for record in cluster.unhealthy() if not record.body]:
        if (record.group_kind, record.namespace, record.name) not in expected:
            cluster.remove(record, now)
    if not (expected and cluster.provenance.absence_counts):
        return
    # Some kinds are listed only as evidence about others.
    complete = {
        (kind, namespace)
        for kind, namespace in cluster.coverage.complete_scopes()
        if cluster.provenance.takes(cluster.kind_store(kind).aliases)
    }
    for (kind, namespace, name), (profile, version) in expected.items():
        listed = (kind, "") in complete or (kind, namespace) in complete
        if listed and not cluster.relations.find(kind, namespace, name):
            verdict = Verdict(Status.MISSING, f"not found, though {profile} deployed it", RULE)
            cluster.put_missing(
                GroupVersionKind(kind.group, version, kind.kind), (namespace, name), verdict, now
            )
