/* The part of a row that the kernels read. board.pxi cuts a matrix into these. */
#ifndef SUBTANGLE_BOARD_H
#define SUBTANGLE_BOARD_H

#include "platform.h"

/* Cells that follow each other in memory: 64-bit ones if `wide`, else 32-bit ones. */
typedef struct {
    const char *cells;
    ptrdiff_t count;
    int wide;
    ptrdiff_t row_stride; /* for prefetching only; 0 if the cells are a copy */
} Run;

/* Requires that `cells` is aligned for its width, and has more than `at` cells. */
INLINE uint64_t cell_at(const void *cells, int wide, ptrdiff_t at) {
    return wide ? ((const uint64_t *)cells)[at] : ((const uint32_t *)cells)[at];
}

#endif
