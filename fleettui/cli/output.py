"""Exit codes, and the two streams: data goes to stdout, everything else to stderr."""

import sys

import click

EXIT_FAILED = 1
EXIT_BAD_INPUT = 2
EXIT_CANNOT_TELL = 3


def warn(message: str) -> None:
    from fleettui.model.text import printable  # which --help can do without

    click.echo(f"fleettui: {printable(message)}", err=True)


def emit(text: str) -> None:
    # A terminal that is not UTF-8 gets escapes instead of an encoding error.
    encoding = sys.stdout.encoding or "utf-8"
    click.echo(text.encode(encoding, "backslashreplace").decode(encoding), nl=False)
