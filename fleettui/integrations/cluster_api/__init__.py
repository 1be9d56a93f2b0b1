"""Cluster API: its clusters, and the node groups of its MachineHealthChecks."""
