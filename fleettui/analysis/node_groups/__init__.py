"""Node groups, and whether remediation will happen in them."""
