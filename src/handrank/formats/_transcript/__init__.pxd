# The readers of rooms' text may cimport these modules, as tools/check_imports.py enforces:
#
#   transcript  what a room's text says of a hand
