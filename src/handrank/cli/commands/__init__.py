"""One module for each command. Each has ``add_to``, which declares its options, and ``run``."""

__all__ = ["convert", "equity", "icm", "range", "rank", "replay", "showdown", "stats"]
