"""The gate: whether a deployment may go on."""
