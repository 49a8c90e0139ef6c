"""Reads a table's fields for the compiled rules. Only compiled code calls it."""
