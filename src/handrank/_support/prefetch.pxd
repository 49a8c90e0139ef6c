# Asks the processor for memory that will soon be needed.

cdef extern from * nogil:
    """
    #if defined(__GNUC__) || defined(__clang__)
    #define handrank_prefetch(address) __builtin_prefetch(address)
    #else
    #define handrank_prefetch(address) ((void)(address))
    #endif
    """
    void prefetch "handrank_prefetch" (const void* address)
