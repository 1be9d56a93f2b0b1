"""The fleet's records and indexes. Only the monitor writes them."""
