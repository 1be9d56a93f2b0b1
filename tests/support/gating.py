"""Runs the gate inside the test's process, for tests that run it many times."""

import contextlib
import io
from typing import NamedTuple

from fleettui.analysis.gate.request import GateRequest
from fleettui.cli.assembly import assemble
from fleettui.cli.config import load_config
from fleettui.cli.gate import wait_at_gate


class Outcome(NamedTuple):
    code: int
    text: str


def monitor_of(kubeconfig, **options):
    return assemble(load_config({"kubeconfig": kubeconfig, **options}))


async def gate(kubeconfig, profile="", include=(), exclude=(), **options):
    """It looks once, as with `--timeout 0s`."""
    printed = io.TextIOWrapper(io.BytesIO(), encoding="utf-8", write_through=True)
    with monitor_of(kubeconfig, **options) as monitor, contextlib.redirect_stdout(printed):
        code = await wait_at_gate(monitor, GateRequest(profile, include, exclude), 0, 0)
    return Outcome(code, printed.buffer.getvalue().decode())
