# Other packages may cimport these modules, as tools/check_imports.py enforces:
#
#   automatic  deals from a deck, and shows hands
#   betting    what a call costs, and how far a player may raise
#   dealing    deals, discards, and cards that come to light
#   engine     starts a hand, and applies an action
#   objects    converts cards and seats to and from Python's forms
#   own_deck   deals and shows without checks, from a deck that the caller shuffles
#   places     the decimal places that each amount is written with
#   play       the engine as a Python object
#   pots       main and side pots, and who is paid
#   seats      sets of seats, as bit masks
#   setup      reads a table's fields into a Setup
#   showing    shows and mucks
#   state      the structs: Setup, Play and Action
