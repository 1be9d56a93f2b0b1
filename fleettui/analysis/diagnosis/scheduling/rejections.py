"""The scheduler's reason for ruling out nodes, with the part of the pod's spec that it is about."""

from fleettui.analysis.diagnosis.base import with_detail
from fleettui.analysis.diagnosis.scheduling.constraints import (
    HOSTNAME,
    REQUIRED,
    Placement,
    describe,
)
from fleettui.analysis.diagnosis.scheduling.obstacle import Obstacle, Outlook
from fleettui.model.errors import InputError
from fleettui.model.messages.scheduling import Filter, Rejection
from fleettui.model.objects import count_at, mappings_at, text_at
from fleettui.model.reasons import Reason
from fleettui.model.selectors import Selector

_HEADLINES = {
    Filter.CLAIM: (Reason.CLAIM_NOT_BOUND, "volume claim not bound"),
    Filter.STORAGE: (Reason.INSUFFICIENT_STORAGE, "not enough storage for its volume"),
    Filter.DEVICES: (Reason.DEVICES_UNAVAILABLE, "device claim not allocated"),
    Filter.VOLUME_LIMIT: (Reason.VOLUME_LIMIT_REACHED, "nodes can attach no more volumes"),
    Filter.VOLUME_IN_USE: (Reason.VOLUME_OUT_OF_REACH, "another pod holds its volume"),
    Filter.VOLUME_ZONE: (Reason.VOLUME_OUT_OF_REACH, "volume is out of reach"),
    Filter.PORTS: (Reason.HOST_PORT_IN_USE, "host port in use"),
    Filter.ANTI_AFFINITY: (Reason.POD_ANTI_AFFINITY_CONFLICT, "pod anti-affinity"),
    Filter.OTHERS_ANTI_AFFINITY: (Reason.POD_ANTI_AFFINITY_CONFLICT, "other pods' anti-affinity"),
    Filter.POD_AFFINITY: (Reason.POD_AFFINITY_UNMET, "pod affinity"),
    Filter.SPREAD: (Reason.TOPOLOGY_SPREAD_UNMET, "topology spread"),
    Filter.TAINT: (Reason.TAINT_NOT_TOLERATED, "nodes tainted"),
    Filter.CORDON: (Reason.NODES_CORDONED, "nodes cordoned"),
}
# Only other pods stand in the way of these.
CROWDED = (
    Filter.RESOURCES,
    Filter.PORTS,
    Filter.ANTI_AFFINITY,
    Filter.OTHERS_ANTI_AFFINITY,
    Filter.SPREAD,
    Filter.POD_AFFINITY,
)


def stated(rejection: Rejection, spec: object, placement: Placement, outlook: Outlook) -> Obstacle:
    if rejection.filter is Filter.LABELS and bool(placement.selector) != bool(placement.affinity):
        # The scheduler has one wording for both, and the pod has only one of them.
        if placement.selector:
            reason, rule = Reason.NODE_SELECTOR_UNMATCHED, "node selector"
        else:
            reason, rule = Reason.NODE_AFFINITY_UNMATCHED, "node affinity"
        wanted = describe(placement.affinity or (placement.selector,))
        return Obstacle(reason, f"{rule} {wanted} matches no usable node")
    reason, headline = _HEADLINES.get(rejection.filter, (Reason.UNSCHEDULABLE, "no node fits"))
    text = with_detail(headline, _asked(rejection, spec) or rejection.clause)
    return Obstacle(reason, text, outlook, rejection.subject)


def _asked(rejection: Rejection, spec: object) -> str:
    match rejection.filter:
        case Filter.PORTS:
            return ", ".join(
                f"{count_at(port, 'hostPort')}/{text_at(port, 'protocol') or 'TCP'}"
                for each in mappings_at(spec, "containers") + mappings_at(spec, "initContainers")
                for port in mappings_at(each, "ports")
                if count_at(port, "hostPort")
            )
        case Filter.ANTI_AFFINITY:
            return _peers(spec, "podAntiAffinity", "every usable {0} has a pod with {1}")
        case Filter.POD_AFFINITY:
            return _peers(spec, "podAffinity", "no usable {0} has a pod with {1}")
        case Filter.SPREAD:
            return _spread(spec, unlabelled="missing required label" in rejection.clause)
        case Filter.DEVICES if rejection.nodes:
            names = [text_at(each, "name") for each in mappings_at(spec, "resourceClaims")]
            return f"no node has free devices for {', '.join(names)}" if names else ""
    return ""


def _peers(spec: object, field: str, wording: str) -> str:
    terms = mappings_at(spec, "affinity", field, REQUIRED)
    try:
        selectors = [str(Selector.from_object(term.get("labelSelector"))) for term in terms]
    except InputError:
        return ""
    domains = dict.fromkeys(_domain(text_at(term, "topologyKey")) for term in terms)
    joint = " and one with " if field == "podAffinity" else " or "
    labels = joint.join(each or "any labels" for each in selectors)
    return wording.format(" or ".join(domains), labels) if terms else ""


def _spread(spec: object, *, unlabelled: bool) -> str:
    return ", ".join(
        f"nodes lack the label {text_at(each, 'topologyKey')}"
        if unlabelled
        else f"skew by {_domain(text_at(each, 'topologyKey'))} "
        f"would exceed {count_at(each, 'maxSkew', default=1)}"
        for each in mappings_at(spec, "topologySpreadConstraints")
        if each.get("whenUnsatisfiable") != "ScheduleAnyway"
    )


def _domain(key: str) -> str:
    if key == HOSTNAME:
        return "node"
    return key.removeprefix("topology.kubernetes.io/")
