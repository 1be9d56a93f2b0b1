"""Values that describe nodes as health checks see them."""
