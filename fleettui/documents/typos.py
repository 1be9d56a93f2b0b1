"""Finds the objects in files that no API server would take, and that rules would pass over."""

from collections.abc import Iterable

from fleettui.documents.documents import Document
from fleettui.model import kinds
from fleettui.model.api_names import type_mistake
from fleettui.model.objects import GroupKind, GroupVersionKind, text_at
from fleettui.model.reports import NAMESPACE_NAME


class TypoFinder:
    """Is shown each object in turn, and then names each mistake at its first place."""

    def __init__(self, known: Iterable[GroupKind]) -> None:
        """`known` are the kinds that rules name. The CRDs in the files add to them."""
        self._known = set(known)
        self._kinds: dict[GroupVersionKind, str] = {}
        self._namespaces: dict[str, str] = {}
        self._defined: set[GroupKind] = set()

    def see(self, document: Document) -> None:
        obj = document.value
        if (kind := GroupVersionKind.of(obj)) not in self._kinds:
            self._kinds[kind] = document.place()
        if (namespace := text_at(obj, "metadata", "namespace")) not in self._namespaces:
            self._namespaces[namespace] = document.place()
        if kind.group_kind == kinds.CRD:
            spec = obj.get("spec")
            self._defined.add(GroupKind(text_at(spec, "group"), text_at(spec, "names", "kind")))

    def typos(self) -> list[str]:
        # A rule that names a kind in lower case is more likely to be the one that is misspelt.
        named = {k for k in self._known if k.kind[:1].isupper() and k.group == k.group.lower()}
        known = sorted(named | self._defined)
        found = [
            f"{place}: {mistake}"
            for kind, place in self._kinds.items()
            if (mistake := type_mistake(kind, known))
        ]
        return found + [
            f"{place}: {name!r} is not a namespace's name (did you mean {name.lower()}?)"
            for name, place in self._namespaces.items()
            if name != name.lower() and NAMESPACE_NAME.fullmatch(name.lower())
        ]
