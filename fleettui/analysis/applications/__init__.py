"""What a management cluster says about the fleet: its clusters and its profiles."""
