# Other packages may cimport these modules, as tools/check_imports.py enforces:
#
#   badugi         ranks a badugi hand
#   eight_or_nine  ranks eight or nine cards
#   kev            ranks by Cactus Kev's method
#   omaha          ranks Omaha hands
#   omaha_pairs    ranks every two hole cards on one Omaha board
