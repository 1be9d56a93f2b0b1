"""The validator's entry point, which goes from paths to results."""

from collections.abc import Callable
from contextlib import closing

from fleettui.model.text import counted
from fleettui.validate.inputs import read_inputs
from fleettui.validate.options import Options
from fleettui.validate.results import Result, Status
from fleettui.validate.sources.targets import choose_targets
from fleettui.validate.workers import check_inputs


def validate(options: Options, warn: Callable[[str], None]) -> list[Result]:
    """Checks the manifests that the options name, and returns a result for each resource.

    Raises InputError for a mistake in the options. One in a manifest is a result.
    """
    inputs = list(read_inputs(options, warn))
    targets = choose_targets(options, inputs, warn)
    results = []
    with closing(check_inputs(inputs, options, targets)) as checked:
        for result in checked:
            results.append(result)
            if options.exit_on_error and result.failed:
                break
    for warning in dict.fromkeys(text for result in results for text in result.warnings):
        warn(warning)
    if all(result.status is Status.EMPTY for result in results):
        warn("found no manifests")
    if skipped := sum(result.skipped_rules for result in results):
        warn(
            f"{counted(skipped, 'x-kubernetes-validations rule')} skipped: "
            "only an API server can run them"
        )
    if options.schema_locations and "default" not in options.schema_locations:
        _suggest_default_location(results, warn)
    return results


def _suggest_default_location(results: list[Result], warn: Callable[[str], None]) -> None:
    if any(
        result.message == f"could not find schema for {result.kind}"
        and "." not in result.api_version
        for result in results
    ):
        warn("-schema-location replaces the built-in schemas: add -schema-location default")
