"""A line of input in the footer."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from fleettui.model.errors import InputError
from fleettui.model.text import escaped
from fleettui.ui.lines import Line, width_of

MAX_INPUT_LENGTH = 500


def _no_op(*_: object) -> None:
    pass


class Prompt(Struct):
    """An editable line of input, with completion.

    `submit` and `changed` may raise InputError, which is shown beside the text.
    """

    label: str
    submit: Callable[[str], None]
    text: str = ""
    hint: str = ""
    changed: Callable[[str], None] = _no_op
    cancel: Callable[[], None] = _no_op
    complete: Callable[[str], Sequence[str]] = lambda _: ()  # whole texts that start with this one
    error: str = ""
    _after_caret: int = 0

    def press(self, key: str) -> bool:
        """Handles a key, and returns whether the prompt is finished."""
        if key == "escape":
            self.cancel()
            return True
        if key == "enter":
            return self._attempt(self.submit)
        split = len(self.text) - self._after_caret
        before, after = self.text[:split], self.text[split:]
        match key:
            case "backspace" | "ctrl+h":
                before = before[:-1]
            case "delete":
                after = after[1:]
            case "ctrl+w":
                before = before[: before.rstrip().rfind(" ") + 1]
            case "ctrl+u":
                before = ""
            case "tab" | "right" if not after:
                before = next(iter(self.complete(before)), before)
            case "left":
                before, after = before[:-1], before[-1:] + after
            case "right":
                before, after = before + after[:1], after[1:]
            case "home" | "ctrl+a":
                before, after = "", before + after
            case "end" | "ctrl+e":
                before, after = before + after, ""
            case "space":
                before += " "
            case _ if len(key) == 1:
                before += key
        self._set(before, after)
        return False

    def paste(self, text: str) -> None:
        split = len(self.text) - self._after_caret
        self._set(self.text[:split] + escaped(text[:MAX_INPUT_LENGTH].strip()), self.text[split:])

    def _set(self, before: str, after: str) -> None:
        old, self.text = self.text, before[: MAX_INPUT_LENGTH - len(after)] + after
        self._after_caret = len(after)
        if self.text != old:
            self._attempt(self.changed)

    def _attempt(self, action: Callable[[str], None]) -> bool:
        try:
            action(self.text)
        except InputError as error:
            self.error = str(error)
            return False
        self.error = ""
        return True

    def line(self, width: int) -> Line:
        split = len(self.text) - self._after_caret
        before, after = self.text[:split], self.text[split:]
        options = [] if after or not before else list(self.complete(before))
        after = after or (options[0][len(before) :] if options else "")
        line = [
            (f" {self.label}", "key"),
            # An error keeps at least half of the line.
            (before[-max(1, (width // 2 if self.error else width) - len(self.label) - 3) :], ""),
            (after[:1] or " ", "caret"),
            (after[1:], "dim" if options else ""),
        ]
        others = "  ".join(option.rpartition(" ")[2] for option in options[1:8])
        note = self.error or others or ("" if self.text else self.hint)
        shown = f"  {note}" if width_of(line) < width else ""
        return [*line, (shown, "bad" if self.error else "dim")]
