"""The loader of health scripts in Argo CD's `argocd-cm` ConfigMap, in both of its key styles."""

from collections.abc import Iterator

from msgspec.structs import replace

from fleettui.documents.documents import Document, parse_documents
from fleettui.documents.fields import Field
from fleettui.engine.loading.compiler import compile_field
from fleettui.engine.lua.sandbox import Sandbox
from fleettui.engine.rule import ARGOCD_CM, Rule
from fleettui.engine.scripts import KindPattern, ScriptRule, rule_name
from fleettui.model.errors import InputError
from fleettui.model.objects import text_at, value_at

_BLOB_KEY = "resource.customizations"
_SPLIT_PREFIX = f"{_BLOB_KEY}.health."


def is_argocd_cm(document: Document) -> bool:
    data = value_at(document.value, "data")
    return text_at(document.value, "kind") == "ConfigMap" and (
        text_at(document.value, "metadata", "name") == "argocd-cm"
        or (isinstance(data, dict) and any(key.startswith(_BLOB_KEY) for key in data))
    )


def read_argocd_cm(document: Document, sandbox: Sandbox) -> Iterator[Rule | InputError]:
    data = Field.root(document)["data"]
    scripts: dict[str, Field] = {}
    try:
        entries = data.entries()
        scripts = _blob_scripts(data[_BLOB_KEY])
    except InputError as error:
        yield error
        entries = data.entries() if isinstance(data.value, dict) else {}
    for key, script in entries.items():
        suffix = key.removeprefix(_SPLIT_PREFIX)
        if suffix == key or not script.value:
            continue
        if suffix.count("_") > 1:
            yield script.error("the key must end in <group>_<Kind>, with one underscore")
        else:
            scripts["*/*" if suffix == "all" else suffix.replace("_", "/")] = script
    for key, script in scripts.items():
        pattern = KindPattern(key, spans_slash=True)
        script = replace(script, subject=f"rule {rule_name(ARGOCD_CM, pattern)}")
        try:
            compiled = compile_field(sandbox, script)
        except InputError as error:
            yield error
        else:
            yield ScriptRule(
                pattern, compiled, sandbox, file=document.source, line=script.line, origin=ARGOCD_CM
            )


def _blob_scripts(blob: Field) -> dict[str, Field]:
    # Blank lines in front make the inner text's line numbers those of the file.
    text = "\n" * max(0, blob.line - 1) + blob.text()
    return {
        key: entry["health.lua"]
        for inner in parse_documents(text, blob.document.source, with_lines=True)
        for key, entry in Field.root(inner).entries().items()
        if entry["health.lua"].value
    }
