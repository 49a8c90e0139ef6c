# The other packages of the table may cimport these modules, as tools/check_imports.py enforces:
#
#   action_text  reads and writes the text of an action
#   automatic    deals from a deck, and shows hands
#   betting      what a call costs, and how far a player may raise
#   dealing      deals, discards, and cards that come to light
#   deck         the order of the cards
#   engine       starts a hand, and applies an action
#   events       replays a hand, and tells each event
#   field        where each field is among a hand's values
#   money        converts amounts to and from Python's numbers
#   own_deck     deals and shows without checks, from a deck that the caller shuffles
#   play         the engine as a Python object
#   seats        sets of seats, as bit masks
#   setup        a table's fields, as the rules use them
#   showing      shows and mucks
#   state        the structs: Setup, Play and Action
