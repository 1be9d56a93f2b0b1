"""`fleettui validate`, with kubeconform's flags and exit codes."""

import re
import sys
import time
from pathlib import Path
from typing import Any

import click

from fleettui import __version__
from fleettui.cli.output import EXIT_FAILED, warn
from fleettui.cli.validation_aliases import VALIDATION_ALIASES
from fleettui.model.errors import InputError

_BOOLEANS = {"1": True, "t": True, "true": True, "0": False, "f": False, "false": False}


class GoFlagsCommand(click.Command):
    """Takes flags as Go does, `-strict` and `-strict=false`, and exits with 1 on bad usage."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, self._for_click(ctx, args))
        except click.UsageError as error:
            error.exit_code = EXIT_FAILED  # type: ignore[misc]
            raise

    def _for_click(self, ctx: click.Context, args: list[str]) -> list[str]:
        options = [one for one in self.get_params(ctx) if isinstance(one, click.Option)]
        is_flag = {name: option.is_flag for option in options for name in option.opts}
        result: list[str] = []
        remaining = iter(args)
        for argument in remaining:
            if argument == "--":
                return [*result, argument, *remaining]
            if argument == "-" or not argument.startswith("-"):
                result.append(argument)
                continue
            word, has_value, value = argument.lstrip("-").partition("=")
            name = f"--{word}" if len(word) > 1 else f"-{word}"
            if not is_flag.get(name):
                value_given = [value] if has_value else [next(remaining, None)]
                result += [name, *(one for one in value_given if one is not None)]
            elif has_value and value.lower() not in _BOOLEANS:
                raise click.UsageError(f"{name} takes true or false, not {value!r}", ctx)
            elif not has_value or _BOOLEANS[value.lower()]:
                result.append(name)
            else:
                result = [one for one in result if one != name]
        return result


def _kinds(ctx: object, param: object, values: tuple[str, ...]) -> frozenset[str]:
    return frozenset(entry.strip() for value in values for entry in value.split(",")) - {""}


def _patterns(ctx: object, param: object, values: tuple[str, ...]) -> tuple[str, ...]:
    from fleettui.validate.schemas.formats import searcher

    for pattern in values:
        if searcher(pattern) is None:
            raise click.BadParameter(f"{pattern!r} is not a regular expression in Go's syntax, RE2")
    return values


def _version(ctx: object, param: object, value: str) -> str:
    if not re.fullmatch(r"master|[0-9]+\.[0-9]+\.[0-9]+", value):
        raise click.BadParameter(f"{value!r} is not master or a full version such as 1.33.0")
    return value


@click.command(
    cls=GoFlagsCommand,
    context_settings={"help_option_names": ["-h", "--help"]},
    short_help="Check manifests, custom resources included, against their schemas.",
)
@click.argument("paths", nargs=-1, type=click.Path(readable=False))
@click.option("--strict", is_flag=True, help="Refuse unknown fields and repeated keys.")
@click.option("--summary", is_flag=True, help="Add totals.")
@click.option("--verbose", is_flag=True, help="Also list valid and skipped resources.")
@click.option(
    "--output",
    type=click.Choice(["text", "json", "junit", "tap", "pretty"]),
    default="text",
    help="The format of the results.",
)
@click.option(
    "--crd",
    "crds",
    multiple=True,
    type=click.Path(exists=True, path_type=Path),
    help="A file or folder of CRDs to take schemas from. Repeatable.",
)
@click.option(
    "--schema-location",
    "schema_locations",
    multiple=True,
    metavar="WHERE",
    help="A template, folder or URL of JSON Schemas, or `default`. Repeatable, tried in order.",
)
@click.option(
    "--kubernetes-version",
    default="master",
    metavar="X.Y.Z",
    callback=_version,
    help="Download the schemas of a release other than the built-in one.",
)
@click.option("--ignore-missing-schemas", is_flag=True, help="Skip resources with no schema.")
@click.option(
    "--skip",
    multiple=True,
    metavar="KINDS",
    callback=_kinds,
    help="Leave these unchecked, such as Secret,apps/v1/Deployment.",
)
@click.option("--reject", multiple=True, metavar="KINDS", callback=_kinds, help="Refuse these.")
@click.option(
    "--ignore-filename-pattern",
    "ignored_files",
    multiple=True,
    metavar="REGEX",
    callback=_patterns,
    help="Leave out files whose path has a match. Repeatable.",
)
@click.option("--exit-on-error", is_flag=True, help="Stop at the first resource that fails.")
@click.option(
    "--cache",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Keep downloaded schemas in this folder.",
)
@click.option(
    "--insecure-skip-tls-verify", is_flag=True, help="Do not verify a schema server's certificate."
)
@click.option(
    "-n", "workers", type=click.IntRange(min=1), default=4, metavar="N", help="At most N processes."
)
@click.option(
    "--context",
    "contexts",
    multiple=True,
    metavar="GLOB",
    help="Check against the schemas of these live clusters. Repeatable.",
)
@click.option("--all-contexts", is_flag=True, help="Check against every cluster in the kubeconfig.")
@click.option(
    "--kubeconfig",
    type=click.Path(path_type=Path),
    help="Where the contexts are. Alone, it chooses the current one.",
)
@click.option("--debug", is_flag=True, hidden=True, expose_value=False)
@click.version_option(__version__, "-v", message="%(version)s")
def validate(output: str, summary: bool, verbose: bool, **chosen: Any) -> None:
    """Check the manifests in files, folders or standard input against their schemas.

    Built-in kinds, and custom resources whose CRD is among the inputs, need no set-up and no
    network. Flags take one dash or two, as in kubeconform. Exits with 1 if anything fails.
    """
    started = time.monotonic()
    from fleettui.validate import run
    from fleettui.validate.options import Options
    from fleettui.validate.output import Report, render

    options = Options(**chosen, validation_aliases=VALIDATION_ALIASES)
    try:
        results = run.validate(options, lambda text: warn(f"warning: {text}"))
    except InputError as error:
        for line in error.args:
            warn(line)
        sys.exit(EXIT_FAILED)
    report = Report(results, summary, verbose, options.reads_stdin, time.monotonic() - started)
    # As bytes, which click writes with their colours even to a pipeline's log.
    text = render(report, output)
    click.echo(text.encode(sys.stdout.encoding or "utf-8", "backslashreplace"), nl=False)
    if any(result.failed for result in results):
        sys.exit(EXIT_FAILED)
