"""Weighted ranges of starting hands, and their notation."""
