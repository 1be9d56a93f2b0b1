"""Cozystack: the MachineHealthChecks that it renders from its own objects."""
