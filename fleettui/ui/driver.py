"""Textual's terminal driver, with an input loop that suits a slow or broken SSH link.

The stock loop spins at the end of input, dies on a byte that is not UTF-8, and reads Esc
followed closely by a key as Alt, or drops the Esc.
"""

import codecs
import os
import re
import select
import signal
import threading
from collections.abc import Callable

# Textual has no public parser or driver API, so pyproject.toml pins its minor version.
from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver

SIGNAL_EXIT = 128

_GRACE_SECONDS = 1.5
_INTERRUPT_GRACE_SECONDS = 10.0  # someone is there, and wants the terminal restored
_IDLE_SECONDS = 0.1
_ESCAPE_WAIT_SECONDS = 0.05
_LONE_ESCAPE = re.compile(r"\x1b(?![\[O])")
_ESCAPE_KEY = "\x1b[27u"  # the kitty protocol's form, which nothing can follow by mistake


def exit_soon(signal_number: int) -> None:
    """Sets a deadline for an orderly exit, which can block for ever on a terminal that has gone."""
    grace = _INTERRUPT_GRACE_SECONDS if signal_number == signal.SIGINT else _GRACE_SECONDS
    timer = threading.Timer(grace, os._exit, [SIGNAL_EXIT + signal_number])
    timer.daemon = True
    timer.start()


def ssh_driver(on_input: Callable[[], None]) -> type[LinuxDriver]:
    """`on_input` is called from another thread, well before the app hears of the input."""
    return type("SshDriver", (SshDriver,), {"on_input": staticmethod(on_input)})


class SshDriver(LinuxDriver):
    """Textual's terminal driver, which also says when input has arrived."""

    on_input: Callable[[], None]

    def run_input_thread(self) -> None:
        parser, decoder = XTermParser(), codecs.getincrementaldecoder("utf-8")("ignore")
        while not self.exit_event.is_set():
            data = self._read(_IDLE_SECONDS)
            if data:
                self.on_input()
            if data and data.endswith(b"\x1b"):
                data += self._read(_ESCAPE_WAIT_SECONDS) or b""
            if data == b"":
                exit_soon(signal.SIGHUP)
                os.kill(os.getpid(), signal.SIGHUP)
                return
            text = _LONE_ESCAPE.sub(_ESCAPE_KEY, decoder.decode(data or b""))
            for message in (*(parser.feed(text) if text else ()), *parser.tick()):
                self.process_message(message)

    def _read(self, timeout: float) -> bytes | None:
        """None if nothing came in time, and no bytes if nothing ever will."""
        try:
            ready = select.select([self.fileno], [], [], timeout)[0]
            return os.read(self.fileno, 4096) if ready else None
        except OSError:
            return b""
