"""Pods that no node fits: why, and whether that may pass."""

from fleettui.analysis.diagnosis.scheduling.autoscalers import ABSENT_NODE, OVERDUE_NODE
from fleettui.analysis.diagnosis.scheduling.pods import UNSCHEDULED, WAIT_FOR_NODE

__all__ = ["ABSENT_NODE", "OVERDUE_NODE", "UNSCHEDULED", "WAIT_FOR_NODE"]
