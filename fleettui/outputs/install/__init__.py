"""What a platform team installs, as `fleettui manifests` prints it."""
