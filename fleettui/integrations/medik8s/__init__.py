"""medik8s: the node groups of its NodeHealthChecks."""
