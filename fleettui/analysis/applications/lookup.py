"""Finds the application group that a person names."""

from collections.abc import Mapping

from fleettui.analysis.integration import Integrations
from fleettui.model.errors import InputError, did_you_mean
from fleettui.store.applications import ApplicationGroup, short_name
from fleettui.store.fleet import Fleet


def find_group(groups: Mapping[str, ApplicationGroup], name: str) -> ApplicationGroup | None:
    """The group with this full name, or with a shorter one that is unambiguous."""
    found = [
        full
        for full in groups
        if name.lower() in (full.lower(), short_name(full), full.rpartition("/")[2])
    ]
    if len(found) > 1:
        noun = groups[found[0]].terms.noun
        raise InputError(f"{noun} {name} is ambiguous: pass {' or '.join(found)}")
    return groups[found[0]] if found else None


def no_such_profile(fleet: Fleet, integrations: Integrations, name: str) -> str:
    groups = fleet.application_groups
    deployers = " or ".join(deployer.terms.title for deployer in integrations.deployers)
    if fleet.management is None:
        hint = f": this is not a {deployers} management cluster: pass --management CONTEXT"
    elif not groups:
        hint = f": {fleet.management.name} has no {deployers} profiles"
    else:
        hint = did_you_mean(name, [full.rpartition("/")[2] for full in groups])
    return f"there is no profile {name}{hint}"
