"""Filters, sort orders and columns over the store."""
