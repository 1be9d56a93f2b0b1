"""How one person wants the screen."""

from pathlib import Path

from msgspec import Struct

from fleettui.ui.keys import Keymap
from fleettui.ui.mutes import Mutes


class Preferences(Struct):
    mutes: Mutes
    keymap: Keymap
    theme: str = "dark"
    ascii_only: bool = False
    bell: bool = False
    kubeconfig: Path | None = None  # if it was named, copied commands must name it too
