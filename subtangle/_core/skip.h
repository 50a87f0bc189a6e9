/* The scan's inner loop: pass over the blocks of a row that cannot change `least`.
 *
 * Few cells do change it, and scan.pxi applies the recurrence to any block that might. So a test
 * here may raise a false alarm, but may never miss a cell.
 */
#ifndef SUBTANGLE_SKIP_H
#define SUBTANGLE_SKIP_H

#include "lookup.h"

enum { BLOCK = 32, FEW = 4 };

typedef int (*BlockTest)(const Lookup *, const void *block, int wide, const uint32_t *least);

/* The first of `at`, `at + BLOCK`, ... whose block needs the recurrence, or the run's end. */
INLINE ptrdiff_t skip_blocks(Lookup lookup, Run run, int wide, const uint32_t *least, ptrdiff_t at,
                             BlockTest by_compare, BlockTest by_hash) {
    if (run.count < BLOCK) return at;
    for (; at < run.count; at += BLOCK) {
        ptrdiff_t first = at < run.count - BLOCK ? at : run.count - BLOCK; /* may overlap */
        const char *block = run.cells + first * (wide ? 8 : 4);
        /* `least` never falls to the right, so no index past `beyond - 2` can be marked here. */
        uint32_t beyond = least[first + BLOCK];
        if (beyond < 2) continue;
        /* Rows are read last to first, which the processor does not foresee. */
        for (int line = 0; line < BLOCK * (wide ? 8 : 4); line += 64)
            prefetch((uintptr_t)block + line - run.row_stride);
        if (beyond - 2 < FEW ? by_compare(&lookup, block, wide, least + first)
                             : by_hash(&lookup, block, wide, least + first))
            return at;
    }
    return run.count;
}

/* Written so that compilers vectorise it: all FEW compares are made, some of them twice. */
INLINE int compare_portable(const Lookup *lookup, const void *block, int wide,
                            const uint32_t *least) {
    uint64_t wanted[FEW];
    uint32_t found = 0;
    for (uint32_t k = 0; k < FEW; k++) wanted[k] = lookup->values[smaller(k, least[BLOCK] - 2)];
    for (int c = 0; c < BLOCK; c++)
        for (int k = 0; k < FEW; k++)
            found |= 0u - (wide ? cell_of(block, 1, c) == wanted[k]
                                : ((const uint32_t *)block)[c] == (uint32_t)wanted[k]);
    return found != 0;
}

INLINE int hash_portable(const Lookup *lookup, const void *block, int wide, const uint32_t *least) {
    for (int c = 0; c < BLOCK; c++)
        if (index_bound(lookup, cell_of(block, wide, c)) < smaller(least[c], least[c + 1] - 1))
            return 1;
    return 0;
}

static ptrdiff_t skip_portable(const Lookup *lookup, const Run *run, const uint32_t *least,
                               ptrdiff_t at) {
    return run->wide ? skip_blocks(*lookup, *run, 1, least, at, compare_portable, hash_portable)
                     : skip_blocks(*lookup, *run, 0, least, at, compare_portable, hash_portable);
}

#endif
