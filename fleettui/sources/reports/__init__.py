"""The fleet as its exporters publish it, over one connection to the management cluster."""
