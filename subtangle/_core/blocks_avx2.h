/* The AVX2 form of compare_portable, eight cells at a time. blocks.h states its condition. */
#include "blocks.h"

AVX2 INLINE int compare_avx2(const Lookup *lookup, const void *block, int wide,
                             const uint32_t *least) {
    __m256i found = _mm256_setzero_si256();
    for (uint32_t k = 0; k < bound_of_block(least); k++) {
        uint64_t value = lookup->values[k];
        for (int at = 0; at < BLOCK * (wide ? 8 : 4); at += 32) {
            __m256i cells = load_vector((const char *)block + at);
            found |= wide ? _mm256_cmpeq_epi64(cells, _mm256_set1_epi64x((int64_t)value))
                          : _mm256_cmpeq_epi32(cells, _mm256_set1_epi32((int32_t)value));
        }
    }
    return _mm256_movemask_epi8(found);
}

AVX2 static ptrdiff_t next_block_avx2(const Lookup *lookup, const Row *row, const uint32_t *least,
                                      ptrdiff_t at) {
    return next_block_with(lookup, row, least, at, compare_avx2);
}
