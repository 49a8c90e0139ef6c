"""Hands as tables: ``rows`` says what a hand adds to each, and ``gathering`` stacks that up."""

from .gathering import columns

__all__ = ["columns"]
