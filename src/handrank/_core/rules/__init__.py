"""The compiled rules of play. ``handrank.table._rules`` holds their twin in plain Python."""

from .play import CompiledPlay, compiled_play, use_names

__all__ = ["CompiledPlay", "compiled_play", "use_names"]
