"""The compiled rules of play. ``handrank.table._rules`` holds their twin in plain Python."""

from .events import compiled_events
from .play import CompiledPlay, compiled_play, use_names

__all__ = ["CompiledPlay", "compiled_events", "compiled_play", "use_names"]
