# Other packages may cimport these modules, as tools/check_imports.py enforces:
#
#   assertions   preconditions, which the sanitizer run checks
#   class_names  gives a compiled class its public module
#   immortal     keeps shared objects from being counted
#   lazy_errors  loads the errors when one is first raised
#   prefetch     asks for memory before it is needed
#   rng          random numbers
#   scratch      working space that is not on the stack
#   subsets      steps through subsets
