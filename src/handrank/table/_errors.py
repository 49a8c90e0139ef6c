from handrank._errors import HandrankError


class ActionError(HandrankError):
    """An action cannot be read, or the rules do not allow it now."""


class RecordError(HandrankError):
    """A field of a hand is wrong, or disagrees with another."""
