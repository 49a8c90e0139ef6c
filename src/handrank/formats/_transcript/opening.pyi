from handrank.table._interface import Fields

from .transcript import Transcript

def opening_fields(transcript: Transcript) -> Fields: ...
