/* Reads plain text 64 bytes at a time: unsigned numbers of up to eight digits, and ASCII white
 * space. It stops before anything else, which the portable kernel reads or reports. */
#include "numbers.h"

#ifndef HAVE_AVX2
#define read_plain_avx2 NULL
#else

enum {
    BATCH = 512,   /* numbers collected before they are converted */
    HEADROOM = 48, /* 64 bytes hold 32 numbers at most, and both steps overshoot */
    USUAL = 9,     /* the numbers in 64 bytes of a large contest input */
};

typedef struct {
    uint64_t digits, spaces, line_ends; /* a bit for each byte */
} Classes;

AVX2 INLINE uint64_t bits_of(__m256i bytes) { return (uint32_t)_mm256_movemask_epi8(bytes); }

AVX2 INLINE __m256i bytes_equal(__m256i bytes, char wanted) {
    return _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(wanted));
}

AVX2 INLINE Classes classify(const uint8_t *text) {
    /* No two white-space bytes share a low nibble, so one table look-up finds them all. */
    const __m256i space_by_nibble = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(' ', 0, 0, 0, 0, 0, 0, 0, 0, '\t', '\n', '\v', '\f', '\r', 0, 0));
    Classes found = {0, 0, 0};
    for (int at = 0; at < 64; at += 32) {
        __m256i bytes = load_vector(text + at), before = load_vector(text + at - 1);
        __m256i digits_on_top = _mm256_add_epi8(bytes, _mm256_set1_epi8(127 - '9'));
        found.digits |= bits_of(_mm256_cmpgt_epi8(digits_on_top, _mm256_set1_epi8(127 - 10))) << at;
        found.spaces |=
            bits_of(_mm256_cmpeq_epi8(bytes, _mm256_shuffle_epi8(space_by_nibble, bytes))) << at;
        found.line_ends |= bits_of(bytes_equal(bytes, '\r') |
                                   (bytes_equal(bytes, '\n') & ~bytes_equal(before, '\r'))) << at;
    }
    return found;
}

AVX2 INLINE int is_plain(Classes block) {
    uint64_t run = block.digits & block.digits >> 1;
    run &= run >> 2;
    run &= run >> 4;
    uint64_t nine_digits = run & block.digits >> 8;
    return !(nine_digits | ~(block.digits | block.spaces));
}

/* Each word is the eight bytes that end with a number's last digit.
 *
 *     word       9  9  _  1  2  3  4  5
 *     others     .  .  x  .  .  .  .  .
 *     spread     x  x  x  .  .  .  .  .
 *     digits     0  0  0  1  2  3  4  5     then pairs, fours and all, as in numbers.h
 */
AVX2 INLINE void convert_eight(const uint64_t *words, int32_t *out) {
    __m256i fours[2];
    for (int half = 0; half < 2; half++) {
        __m256i bytes = load_vector(words + 4 * half);
        __m256i others = _mm256_cmpgt_epi8(_mm256_set1_epi8('0'), bytes);
        for (int shift = 8; shift < 64; shift *= 2) others |= _mm256_srli_epi64(others, shift);
        __m256i digits = _mm256_subs_epu8(bytes, others | _mm256_set1_epi8('0'));
        __m256i pairs = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(1 << 8 | 10));
        fours[half] = _mm256_madd_epi16(pairs, _mm256_set1_epi32(1 << 16 | 100));
    }
    __m256i all = _mm256_madd_epi16(_mm256_packus_epi32(fours[0], fours[1]),
                                    _mm256_set1_epi32(1 << 16 | 10000));
    _mm256_storeu_si256((__m256i *)out, _mm256_permute4x64_epi64(all, 0xD8));
}

/* Fills `words` from as many plain blocks as fit, and returns how many numbers they held. */
AVX2 INLINE ptrdiff_t collect_words(Cursor *cursor, uint64_t *words, ptrdiff_t room) {
    const uint8_t *text = cursor->text, *text_end = cursor->text_end;
    ptrdiff_t count = 0, lines = 0;
    while (count + HEADROOM <= room && text_end - text >= 64) {
        Classes block = classify(text);
        if (!is_plain(block)) break;
        uint64_t ends = block.spaces & block.digits << 1, *next = words + count;
        count += __builtin_popcountll(ends);
        lines += __builtin_popcountll(block.line_ends);
        do { /* A fixed number of copies is cheaper than a mispredicted exit. */
            for (int i = 0; i < USUAL; i++, ends &= ends - 1)
                memcpy(next++, text + _tzcnt_u64(ends) - 8, 8);
        } while (ends);
        text += 64 - __builtin_clzll(block.spaces); /* so a cut number starts the next block */
    }
    cursor->text = text;
    cursor->line += lines;
    return count;
}

AVX2 static void read_plain_avx2(Cursor *cursor) {
    uint64_t words[BATCH];
    for (;;) {
        ptrdiff_t room = cursor->out_end - cursor->out;
        ptrdiff_t count = collect_words(cursor, words, room < BATCH ? room : BATCH);
        if (!count) return;
        int32_t *out = cursor->out;
        memset(words + count, 0, 8 * sizeof *words);
        for (ptrdiff_t i = 0; i < count; i += 8) convert_eight(words + i, out + i);
        cursor->out = out + count;
    }
}

#endif
