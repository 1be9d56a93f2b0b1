"""Simulated controllers and kubelets, which write the demo's objects and their statuses."""
