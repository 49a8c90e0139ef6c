# Other packages may cimport these modules, as tools/check_imports.py enforces:
#
#   sorter  a hand's classes on a board, and the test of a condition
