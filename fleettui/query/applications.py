"""The statuses of applications, for readers."""

from fleettui.store.applications import ApplicationStatus
from fleettui.store.fleet import Fleet


def application_statuses(fleet: Fleet) -> list[ApplicationStatus]:
    """Every application, by name and cluster."""
    return sorted(fleet.application_statuses.values(), key=lambda each: (each.name, each.cluster))
