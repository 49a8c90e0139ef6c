from handrank._core.rules.play cimport CompiledPlay
from handrank._core.rules.state cimport Action


cdef bint read_move(text, CompiledPlay play, Action* move, int* places) noexcept
