"""Equity: reading the question, choosing an engine, and the analyses built on them."""
