"""Failed pods and Jobs that have since been made up for, and so are no incident."""

from fleettui.analysis.diagnosis.cause import RULE
from fleettui.model import kinds
from fleettui.model.objects import text_at
from fleettui.model.times import parse_instant
from fleettui.model.verdict import Status, Verdict
from fleettui.store.cluster import Cluster
from fleettui.store.records import Record


class History:
    """For one look at a cluster."""

    def __init__(self, cluster: Cluster) -> None:
        self._cluster = cluster
        self._latest: dict[Record, float] = {}

    def verdict(self, record: Record) -> Verdict | None:
        own = record.own
        if not (own and own.status is Status.DEGRADED and own.is_base):
            return None
        if (record.finished or record.group_kind == kinds.JOB) and self._made_up_for(record):
            return Verdict(Status.SUSPENDED, f"replaced since: {own.message}", RULE, own.since)
        return None

    def _made_up_for(self, record: Record) -> bool:
        owner = self._cluster.relations.owner(record)
        if owner is None or owner.group_kind not in kinds.WORKLOADS:
            return False
        if owner.group_kind == kinds.CRON_JOB:
            succeeded = parse_instant(text_at(owner.open(), "status", "lastSuccessfulTime")) or 0
            # Runs can overlap, so a success counts only if it began or ended after this one did.
            failed = (record.own and record.own.since) or record.created or succeeded
            return succeeded > failed or self._has_better_successor(record, owner)
        if owner.group_kind != kinds.JOB:
            # Its controller replaces it, and has a verdict of its own for any shortfall.
            return record.finished
        if owner.own and owner.own.status is Status.DEGRADED:
            return self._made_up_for(owner)
        complete = bool(owner.own and owner.own.status is Status.HEALTHY)
        return complete or self._has_better_successor(record, owner)

    def _has_better_successor(self, record: Record, owner: Record) -> bool:
        """A later pod that is not failing, or a later run that has succeeded."""
        if owner not in self._latest:
            better = {Status.HEALTHY} | ({Status.PROGRESSING} if record.finished else set())
            siblings = self._cluster.relations.children(owner)
            created = (
                each.created or 0 for each in siblings if each.own and each.own.status in better
            )
            self._latest[owner] = max(created, default=0)
        return self._latest[owner] > (record.created or float("inf"))
