"""The validator, which checks manifests against schemas before they reach a cluster."""
