"""A namespace's Services and workloads, as far as their specs say who reaches whom.

Only facts are read here, so nothing is decompressed and no change of status runs it again.
"""

from collections import defaultdict
from collections.abc import Mapping

from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.store import indexes
from fleettui.store.facts import ServiceFacts, WorkloadFacts
from fleettui.store.records import Record

# Among more names than this, a search for a similar one is slow and finds one by chance.
MOST_COMPARED = 500


def services_in(view: ClusterView, namespace: str) -> dict[str, ServiceFacts]:
    found = view.indexed(indexes.Wiring(namespace))
    return {each.name: each.facts for each in found if isinstance(each.facts, ServiceFacts)}


def workloads_in(view: ClusterView, namespace: str) -> dict[Record, WorkloadFacts]:
    """To read more of a record than its kind and name, track it."""
    found = view.indexed(indexes.Wiring(namespace))
    return {each: each.facts for each in found if isinstance(each.facts, WorkloadFacts)}


def workloads_named(view: ClusterView, namespace: str, name: str) -> list[Record]:
    kinds_served = (kinds.DEPLOYMENT, kinds.STATEFUL_SET, kinds.DAEMON_SET)
    return [found for kind in kinds_served if (found := view.find(kind, namespace, name))]


def selects(selector: Mapping[str, str], labels: Mapping[str, str]) -> bool:
    return bool(selector) and selector.items() <= labels.items()


class Templates:
    """Workloads' pod templates, by label."""

    def __init__(self, workloads: Mapping[Record, WorkloadFacts]) -> None:
        self._by_label: dict[tuple[str, str], list[WorkloadFacts]] = defaultdict(list)
        for facts in workloads.values():
            for label in facts.pod_labels.items():
                self._by_label[label].append(facts)

    def selected_by(self, selector: Mapping[str, str]) -> list[WorkloadFacts]:
        having = (self._by_label.get(label, []) for label in selector.items())
        return [f for f in min(having, key=len, default=[]) if selects(selector, f.pod_labels)]
