"""The source of JSON Schema files that `-schema-location` names."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import msgspec

from fleettui.documents.files import read_text
from fleettui.model.errors import InputError, did_you_mean
from fleettui.model.objects import GroupVersionKind
from fleettui.validate.schemas.external import ExternalSchema
from fleettui.validate.schemas.schema import Schema, UnusableSchemaError
from fleettui.validate.sources.downloads import Downloader, redact_url
from fleettui.validate.sources.source import SchemaSourceError

_NATIVE_LAYOUT = (
    "{{.NormalizedKubernetesVersion}}-standalone{{.StrictSuffix}}/"
    "{{.ResourceKind}}{{.KindSuffix}}.json"
)
_CATALOG_LAYOUT = "{{.Group}}/{{.ResourceKind}}_{{.ResourceAPIVersion}}.json"
REGISTRY = f"https://raw.githubusercontent.com/yannh/kubernetes-json-schema/master/{_NATIVE_LAYOUT}"

_ACTION = re.compile(r"\{\{(.*?)\}\}")
# A manifest's kind and apiVersion become part of a path, and must not lead out of it.
_SAFE_PART = re.compile(r"[A-Za-z0-9][-A-Za-z0-9._]{0,252}")


class Location:
    """One `-schema-location`: a template, a folder or a URL that leads to JSON Schema files."""

    def __init__(self, text: str, kubernetes_version: str, downloads: Downloader) -> None:
        self.is_remote = text.startswith(("http://", "https://"))
        self._text, self._version, self._downloads = text, kubernetes_version, downloads
        self._templates = [text]
        if not text.partition("?")[0].endswith("json") or Path(text[:255]).is_dir():
            base = text.rstrip("/")
            self._templates = [f"{base}/{_NATIVE_LAYOUT}", f"{base}/{_CATALOG_LAYOUT}"]
        known = self._variables(GroupVersionKind("", "", ""), strict=False)
        for name in map(_variable_name, _ACTION.findall(text)):
            if name not in known:
                hint = did_you_mean(name, known) or f" (known: {', '.join(known)})"
                raise InputError(f"-schema-location: unknown variable {name!r}{hint}")
        if "{{" in _ACTION.sub("", text):
            raise InputError(f"-schema-location {redact_url(text)}: a {{{{ is not closed")

    def warnings(self) -> Iterator[str]:
        name = f"-schema-location {redact_url(self._text)}"
        if "ResourceKind" not in map(_variable_name, _ACTION.findall(self._templates[0])):
            yield (
                f"{name} has no {{{{.ResourceKind}}}}, so one schema applies to every kind and "
                f"yields false 'additional properties' errors: end it in {_CATALOG_LAYOUT}"
            )
        fixed, is_template, _ = self._text.partition("{{")
        start = Path(f"{fixed}x").parent if is_template else Path(fixed)
        if not self.is_remote and not start.exists():
            yield f"{name}: {start} does not exist"

    def find(self, kind: GroupVersionKind, strict: bool, notes: list[str]) -> Schema | None:
        if not all(map(_SAFE_PART.fullmatch, (kind.group or "core", kind.version, kind.kind))):
            return None
        variables = self._variables(kind, strict)
        for template in self._templates:
            place = _ACTION.sub(lambda found: variables[_variable_name(found[1])], template)
            if (schema := self._load(place)) is None:
                continue
            uri = place if self.is_remote else Path(place).absolute().as_uri()
            try:
                return ExternalSchema(schema, uri, self._referenced, kind)
            except UnusableSchemaError as error:
                notes.append(f"the schema at {redact_url(place)} does not compile: {error}")
        return None

    def _variables(self, kind: GroupVersionKind, strict: bool) -> dict[str, str]:
        version = self._version
        return {
            "NormalizedKubernetesVersion": version if version == "master" else f"v{version}",
            "StrictSuffix": "-strict" if strict else "",
            "ResourceKind": kind.kind.lower(),
            "ResourceAPIVersion": kind.version,
            "Group": kind.group or kind.version,
            "KindSuffix": "".join(
                f"-{part.lower()}" for part in (kind.group.partition(".")[0], kind.version) if part
            ),
        }

    def _load(self, place: str) -> Any:
        try:
            if self.is_remote:
                data = self._downloads.get(place)
                return data and msgspec.json.decode(data)
            return msgspec.json.decode(read_text(Path(place))) if Path(place).exists() else None
        except (ValueError, RecursionError, msgspec.DecodeError) as error:
            raise SchemaSourceError(
                f"the schema at {redact_url(place)} is not valid JSON: {error}"
            ) from None
        except (InputError, OSError) as error:
            raise SchemaSourceError(str(error)) from None

    def _referenced(self, uri: str) -> Any:
        """Loads the schema that a `$ref` names.

        A local schema cannot reach the network, nor a remote one the disk.
        """
        parts = urlsplit(uri)
        if parts.scheme not in (("http", "https") if self.is_remote else ("file",)):
            raise ValueError(f"a schema here may not refer to a {parts.scheme} address")
        if (schema := self._load(uri if self.is_remote else unquote(parts.path))) is None:
            raise ValueError("not found")
        return schema


def _variable_name(action: str) -> str:
    return action.strip(" -").removeprefix(".")
