"""What each player wants to do, and whether they are dealt in."""

from enum import IntEnum


class Intent(IntEnum):
    """The values of ``Hand.intents``."""

    PLAY = 0
    WAIT_FOR_BB = 1
    PAUSE = 2
    QUIT = 3


class Presence(IntEnum):
    """The values of ``Hand.inactive``."""

    ACTIVE = 0
    SITTING_OUT = 1
    NEW = 2


PLAY, WAIT_FOR_BB, PAUSE, QUIT = Intent
ACTIVE, SITTING_OUT, NEW = Presence
