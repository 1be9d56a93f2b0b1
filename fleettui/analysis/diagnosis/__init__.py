"""Checks, which give verdicts from several objects, and explainers, which name causes."""
