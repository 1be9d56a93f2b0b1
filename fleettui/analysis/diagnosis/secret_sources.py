"""The objects that fill Secrets, and the stores and issuers that those draw on."""

from fleettui.analysis.view import ClusterView
from fleettui.model.objects import GroupKind, ObjectKey, text_at, value_at
from fleettui.model.verdict import FAILING
from fleettui.store import indexes
from fleettui.store.records import Record
from fleettui.store.relations import Relations

_EXTERNAL_SECRET = GroupKind("external-secrets.io", "ExternalSecret")
_CERTIFICATE = GroupKind("cert-manager.io", "Certificate")
# The field that names the Secret. Where it is empty, the Secret has the object's own name.
_SECRET_NAMES = {
    _EXTERNAL_SECRET: ("spec", "target", "name"),
    _CERTIFICATE: ("spec", "secretName"),
    GroupKind("bitnami.com", "SealedSecret"): ("metadata", "name"),
}
# The reference to the store, and the kind that it means where it names none.
STORE_REFERENCES = {
    _EXTERNAL_SECRET: ("secretStoreRef", "SecretStore"),
    _CERTIFICATE: ("issuerRef", "Issuer"),
}


def store_of(relations: Relations, record: Record) -> list[Record]:
    """The secret store of an ExternalSecret, or the issuer of a Certificate."""
    field, usual_kind = STORE_REFERENCES[record.group_kind]
    reference = value_at(record.open(), "spec", field)
    group = text_at(reference, "group") or record.group_kind.group
    kind = GroupKind(group, text_at(reference, "kind") or usual_kind)
    namespace = "" if "Cluster" in kind.kind else record.namespace
    return [store] if (store := relations.find(kind, namespace, text_at(reference, "name"))) else []


def failing_sources(view: ClusterView) -> dict[tuple[str, str], ObjectKey]:
    """What should fill a Secret and fails to, by the Secret's namespace and name."""
    return {
        (record.namespace, text_at(record.open(), *path) or record.name): record.key
        for kind, path in _SECRET_NAMES.items()
        for record in sorted(view.indexed(indexes.unhealthy_of(kind)), key=lambda each: each.name)
        if view.track(record).was(*FAILING)
    }
