# Money as a whole number, which the C compiler gives one of two widths.
#
# A `Hand` counts in billionths and allows 10^18, which takes 128 bits. `money.pxd` defines
# HANDRANK_WIDE_AMOUNTS for its users. `Tables` compiles the same rules without that, and counts
# its table's least units in 64 bits. Cython knows nothing of the width, so convert an Amount to or
# from a Python object only by way of `table/_rules/money.pyx`.

cdef extern from * nogil:
    """
    #include <stdint.h>
    #ifndef HANDRANK_WIDE_AMOUNTS
    typedef int64_t HandrankAmount;
    #define HANDRANK_UNIT 1
    #define HANDRANK_CENT 1
    #else
    #if defined(__SIZEOF_INT128__) && !defined(_MSC_VER)
    typedef __int128 HandrankAmount;
    #elif defined(__cplusplus)
    #include <__msvc_int128.hpp>
    typedef std::_Signed128 HandrankAmount;
    #else
    #error "handrank needs 128-bit integers, which compilers have on 64-bit platforms"
    #endif
    #define HANDRANK_UNIT 1000000000
    #define HANDRANK_CENT 10000000
    #endif
    #define HANDRANK_AMOUNT_BITS (8 * (int)sizeof(HandrankAmount))
    #define HANDRANK_UNLIMITED ((HandrankAmount)1 << (HANDRANK_AMOUNT_BITS - 2))
    """
    ctypedef long long Amount "HandrankAmount"
    const int AMOUNT_BITS "HANDRANK_AMOUNT_BITS"
    # What 1 and 0.01 are as Amounts.
    const int UNIT "HANDRANK_UNIT"
    const int CENT "HANDRANK_CENT"
    # An unknown stack starts with this. Every sum of known amounts is far below half of it.
    const Amount UNLIMITED "HANDRANK_UNLIMITED"
