/* The vector kernels, and the CPU detection that chooses among them. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define HANDRANK_X86 1
#elif defined(__AARCH64EL__) || defined(_M_ARM64)
#define HANDRANK_ARM 1
#endif

/* A kernel may read this many bytes past the last row that it ranks. */
#define KERNEL_OVERREAD 8

/* Ranks by sorted index (hand_index.h), for hands of `size` (5 to 7) cards. */
typedef struct {
    const uint16_t *ranks;
    int size;
    int flushes_count;
    int lowest_id; /* of the deck */
} IndexedRanks;

typedef struct {
    const char *name;
    int lanes;
    /* Ranks `blocks` times `lanes` rows of ids. Returns how many blocks it finished: the next
     * holds a bad or repeated id. */
    size_t (*rank_rows)(const uint8_t *rows, size_t blocks, const IndexedRanks *table,
                        uint16_t *ranks);
    /* Ranks `count` valid hands, a multiple of `lanes`. Each plane holds one card of them all. */
    void (*rank_planes)(const uint8_t *const *planes, size_t count, const IndexedRanks *table,
                        uint16_t *ranks);
} VectorKernel;

extern const VectorKernel handrank_avx512, handrank_avx2, handrank_neon;

/* The kernels that this CPU and system can run, fastest first; NULL past the last. */
const VectorKernel *handrank_usable_kernel(int index);
