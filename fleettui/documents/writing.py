"""The YAML writer, whose output Kubernetes and other parsers all read back the same."""

from typing import Any

import yaml

from fleettui.documents import scalars


class _Dumper(getattr(yaml, "CSafeDumper", yaml.SafeDumper)):  # type: ignore[misc]
    """A YAML dumper that writes no anchors or aliases."""

    def ignore_aliases(self, data: Any) -> bool:
        return True


def _represent_text(dumper: Any, text: str) -> Any:
    style = None
    if not text.replace("\n", "").isprintable():
        # Escapes keep control characters away from the terminal.
        style = '"'
    elif "\n" in text:
        style = "|"
    elif not _reads_as_text(text):
        style = '"'
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style=style)


def _reads_as_text(text: str) -> bool:
    try:
        return isinstance(scalars.resolve(text), str)
    except ValueError:
        return False


_Dumper.add_representer(str, _represent_text)


def to_yaml(value: Any, *, ascii_only: bool = False) -> str:
    return str(
        yaml.dump(value, Dumper=_Dumper, sort_keys=False, allow_unicode=not ascii_only, width=2**30)
    )
