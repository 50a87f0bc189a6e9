/* The two block tests of blocks.h, eight cells at a time. Their conditions are stated there. */
#include "blocks.h"

#ifndef HAVE_AVX2
#define next_block_avx2 NULL
#else

AVX2 INLINE __m256i eight_of(uint64_t value) { return _mm256_set1_epi32((int32_t)value); }

AVX2 INLINE int compare_avx2(const Lookup *lookup, const void *block, int wide,
                             const uint32_t *least) {
    __m256i found = _mm256_setzero_si256();
    for (uint32_t k = 0; k + 2 <= least[BLOCK]; k++) {
        uint64_t value = lookup->values[k];
        for (int at = 0; at < BLOCK * (wide ? 8 : 4); at += 32) {
            __m256i cells = load_vector((const char *)block + at);
            found |= wide ? _mm256_cmpeq_epi64(cells, _mm256_set1_epi64x((int64_t)value))
                          : _mm256_cmpeq_epi32(cells, eight_of(value));
        }
    }
    return _mm256_movemask_epi8(found);
}

/* `hash_of` for eight cells. With a cell as halves (h, l) and the multiplier as (H, L), the top
 * half of the product is  l*H + h*L + (l*L >> 32). */
AVX2 INLINE __m256i hash_eight(const char *cells, int wide, uint64_t multiplier) {
    if (!wide) return _mm256_mullo_epi32(load_vector(cells), eight_of(multiplier >> 32));
    __m256i straight = _mm256_set1_epi64x((int64_t)multiplier);
    __m256i crossed = _mm256_set1_epi64x((int64_t)(multiplier << 32 | multiplier >> 32));
    __m256i terms[2];
    for (int half = 0; half < 2; half++) {
        __m256i four = load_vector(cells + 32 * half);
        terms[half] = _mm256_add_epi32(_mm256_mullo_epi32(four, crossed),
                                       _mm256_srli_epi64(_mm256_mul_epu32(four, straight), 32));
    }
    return _mm256_permute4x64_epi64(_mm256_hadd_epi32(terms[0], terms[1]), 0xD8);
}

AVX2 INLINE __m256i probe_eight(const Lookup *lookup, int side, __m256i hash) {
    if (side) hash = _mm256_mullo_epi32(hash, eight_of(lookup->remix));
    __m256i slot = _mm256_srlv_epi32(hash, eight_of(32 - lookup->bits));
    return _mm256_i32gather_epi32((const int *)lookup->slots[side], slot, 4) ^
           _mm256_sllv_epi32(hash, eight_of(lookup->bits));
}

AVX2 INLINE int hash_avx2(const Lookup *lookup, const void *block, int wide,
                          const uint32_t *least) {
    __m256i changed = _mm256_setzero_si256();
    for (int c = 0; c < BLOCK; c += 8) {
        const char *cells = (const char *)block + c * (wide ? 8 : 4);
        __m256i hash = hash_eight(cells, wide, lookup->multiplier);
        __m256i index =
            _mm256_min_epu32(probe_eight(lookup, 0, hash), probe_eight(lookup, 1, hash));
        __m256i beyond = _mm256_sub_epi32(load_vector(least + c + 1), eight_of(1));
        __m256i limit = _mm256_min_epu32(load_vector(least + c), beyond);
        changed |= _mm256_min_epu32(index, limit) ^ limit;
    }
    return !_mm256_testz_si256(changed, changed);
}

AVX2 static ptrdiff_t next_block_avx2(const Lookup *lookup, const Run *run, const uint32_t *least,
                                      ptrdiff_t at) {
    return run->wide ? next_block(*lookup, *run, 1, least, at, compare_avx2, hash_avx2)
                     : next_block(*lookup, *run, 0, least, at, compare_avx2, hash_avx2);
}

#endif
