"""What scripts and Prometheus get: reports, metrics, published reports and manifests."""
