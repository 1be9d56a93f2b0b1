"""Sveltos: its clusters, its profiles, and what they deployed."""
