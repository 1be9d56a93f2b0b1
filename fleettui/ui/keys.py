"""Every key, declared once. The footer, the help and remapping all read this."""

from collections.abc import Sequence

from msgspec import Struct

from fleettui.documents.fields import Field

_NAMED_KEYS = frozenset(
    {"enter", "escape", "space", "tab", "backspace", "delete", "insert", "home", "end"}
    | {"up", "down", "left", "right", "pageup", "pagedown"}
    | {f"f{number}" for number in range(1, 13)}
)
_ALWAYS_QUITS = "ctrl+c"


class Binding(Struct, frozen=True):
    action: str
    keys: tuple[str, ...]
    help: str
    group: str


def _group(title: str, *actions: tuple[str, str, str]) -> list[Binding]:
    return [
        Binding(name, keys=tuple(keys.split()), help=text, group=title)
        for name, keys, text in actions
    ]


BINDINGS = (
    *_group(
        "Move",
        ("down", "j down", "down"),
        ("up", "k up", "up"),
        ("top", "g home", "to the top"),
        ("bottom", "G end", "to the bottom; in logs, follow"),
        ("page_down", "pagedown ctrl+f", "a page down"),
        ("page_up", "pageup ctrl+b", "a page up"),
        ("open", "enter", "drill down"),
        ("back", "escape", "clear the filter, or go back"),
        ("leave", "q", "go back; at the top, quit"),
        ("quit", _ALWAYS_QUITS, "quit"),
    ),
    *_group(
        "Look",
        ("describe", "d", "describe: cause, rules, conditions, events"),
        ("yaml", "y", "YAML"),
        ("logs", "l", "logs"),
        ("previous_logs", "p", "logs of the previous run"),
        ("events", "e", "all events"),
        ("next", "tab", "the next view; in logs, the next container"),
    ),
    *_group(
        "Narrow",
        ("filter", "/", "filter a table, or search text"),
        ("next_match", "n", "the next match"),
        ("command", ":", "go to, as in :deploy shop @prod-eu"),
        ("contexts", "x", "choose contexts"),
        ("toggle", "space", "tick or untick a context"),
        ("toggle_all", "a", "tick or untick all contexts"),
        ("managed_only", "o", "only what profiles deployed"),
    ),
    *_group(
        "Sort",
        ("sort", "s >", "by the next column"),
        ("sort_previous", "<", "by the column before"),
        ("sort_reverse", "i", "the other way round"),
        ("sort_name", "N", "by name; in text, the match before"),
        ("sort_age", "A", "by age"),
        ("sort_status", "S", "by status"),
    ),
    *_group(
        "Act",
        ("copy_name", "c", "copy the name"),
        ("copy_command", "C", "copy a kubectl command"),
        ("copy_summary", "Y", "copy the explanation"),
        ("mute", "m", "mute a problem for a while, or unmute it"),
        ("show_muted", "M", "show muted problems"),
        ("retry", "r", "try failed logins and connections again"),
        ("theme", "T", "dark or light"),
        ("help", "?", "this help"),
    ),
)


class Keymap:
    def __init__(self, bindings: Sequence[Binding], overrides: Field | None = None) -> None:
        """`overrides` is the config file's `keys`: an action's id, and its key or keys."""
        self.bindings = bindings
        self._actions = {key: binding.action for binding in bindings for key in binding.keys}
        chosen = {_ALWAYS_QUITS: "quit"}
        if overrides:
            overrides.only([binding.action for binding in bindings])
        for name, entry in overrides.entries().items() if overrides else ():
            self._actions = {key: taken for key, taken in self._actions.items() if taken != name}
            for key in _keys_in(entry):
                if chosen.setdefault(key, name) != name:
                    raise entry.error(f"{key} is already the key for {chosen[key]}")
        self._actions |= chosen

    def action(self, key: str) -> str:
        return self._actions.get(key, "")

    def keys(self, action: str) -> list[str]:
        return [
            key.replace("escape", "esc") for key, name in self._actions.items() if name == action
        ]

    def label(self, action: str) -> str:
        return next(iter(self.keys(action)), "")


def _keys_in(entry: Field) -> list[str]:
    items = entry.items() if isinstance(entry.value, list) else [entry.required()]
    keys = []
    for item in items:
        text = str(item.value) if type(item.value) is int else item.text()
        for key in [text] if len(text) == 1 else [part.strip() for part in text.split(",")]:
            key = key if len(key) == 1 else {"esc": "escape"}.get(key.lower(), key.lower())
            modifier, _, base = key.rpartition("+") if len(key) > 1 else ("", "", key)
            if modifier not in ("", "ctrl", "shift") or not (len(base) == 1 or base in _NAMED_KEYS):
                raise item.error(f"{key!r} is not a key: write it like x, X, ctrl+x, f5 or enter")
            keys.append(base.upper() if modifier == "shift" and len(base) == 1 else key)
    return keys
