"""Hands as tables: ``layout`` names the columns, ``rows`` fills them, ``gathering`` stacks them."""

from .gathering import columns

__all__ = ["columns"]
