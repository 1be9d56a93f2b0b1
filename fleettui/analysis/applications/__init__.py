"""The real health of what deployers have installed."""
