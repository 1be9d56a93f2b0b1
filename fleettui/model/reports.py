"""What the writer and the reader of ResourceHealthReports agree on."""

import re

from fleettui.model import kinds
from fleettui.model.objects import GroupVersionKind

REPORT = GroupVersionKind(kinds.HEALTH_REPORT.group, "v1alpha1", kinds.HEALTH_REPORT.kind)
PLURAL = "resourcehealthreports"
NAMESPACE_NAME = re.compile(r"[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?")

DEFAULT_HEARTBEAT_SECONDS = 60
STALE_PREFIX = "stale; was "
# The key that marks a stand-in for an object, and says why the object itself is not there.
NOT_FETCHED = "notFetched"

# Set on the report about the cluster that holds the reports.
MANAGEMENT_ANNOTATION = "fleettui.io/management"
# Further cluster objects that stand for the same cluster, as `type/namespace/name`.
ALIASES_ANNOTATION = "fleettui.io/also-known-as"
