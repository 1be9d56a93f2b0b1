"""DaemonSet pods that still run on a node where no new one would be put."""

import re

from fleettui.analysis.diagnosis.base import Risk, evidence
from fleettui.analysis.diagnosis.scheduling.constraints import Placement
from fleettui.analysis.diagnosis.scheduling.nodes import CORDON, all_nodes
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.cause import Cause
from fleettui.model.objects import count_at, value_at
from fleettui.model.reasons import Reason
from fleettui.store.records import Record

# Taints of a node that starts, is unwell or leaves. They pass, or the node goes with them.
_PASSING = re.compile(
    r"^node\.[a-z.]*kubernetes\.io/|^karpenter\.sh/|ToBeDeleted|terminat|not-?ready|uninitialized"
)


def misscheduled(view: ClusterView, daemon_set: Record) -> Cause | None:
    obj = daemon_set.open()
    if not (count := count_at(obj, "status", "numberMisscheduled")):
        return None
    placement = Placement.of(value_at(obj, "spec", "template", "spec"), ())
    nodes = view.memo(all_nodes)
    for name in sorted({pod.node for pod in view.children(daemon_set)} & nodes.keys()):
        for taint in () if CORDON in nodes[name].taints else nodes[name].taints:
            # The controller removes a pod for NoExecute, and leaves it for NoSchedule.
            stays = taint.effect == "NoSchedule" and not _PASSING.search(taint.key)
            if stays and not placement.tolerates(taint):
                return Cause(
                    Reason.DAEMON_SET_MISSCHEDULED,
                    f"its pod on node {name} will not be replaced: it does not tolerate {taint}",
                    (daemon_set.key,),
                    evidence=evidence(
                        ("condition", f"numberMisscheduled is {count}"),
                        ("spec", f"node {name} has the taint {taint}"),
                    ),
                )
    return None


MISSCHEDULED = Risk(kinds={kinds.DAEMON_SET}, run=misscheduled, reads={kinds.NODE})
