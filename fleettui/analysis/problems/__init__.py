"""Turns causes into problems: one for each reason and subject."""
