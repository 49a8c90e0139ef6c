"""What ``formats`` offers to the other packages of handrank, beyond its public names."""

from ._files import Histories
from ._registry import FILE_TYPES, FileType
from ._text import HandText
from ._totalling import hand_counter

__all__ = ["FILE_TYPES", "FileType", "HandText", "Histories", "hand_counter"]
