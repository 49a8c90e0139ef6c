# Other packages may cimport these modules, as tools/check_imports.py enforces:
#
#   action_text  reads an action as handrank writes it
#   playing      turns such an action into a move of the compiled engine
