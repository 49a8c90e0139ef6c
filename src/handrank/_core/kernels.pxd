from libc.stdint cimport uint8_t, uint16_t

from handrank._core.tables cimport IndexedRanks

cdef extern from "kernels.h" nogil:
    enum:
        KERNEL_OVERREAD

    ctypedef struct VectorKernel:
        const char* name
        int lanes
        size_t (*rank_rows)(const uint8_t*, size_t, const IndexedRanks*, uint16_t*) noexcept nogil
        void (*rank_planes)(const uint8_t**, size_t, const IndexedRanks*, uint16_t*) noexcept nogil

# NULL stands for the scalar kernel.
cdef const VectorKernel* chosen_kernel() except? NULL
