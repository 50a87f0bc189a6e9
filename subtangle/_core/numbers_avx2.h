/* Reads plain text 64 bytes at a time: unsigned numbers of up to eight digits, and ASCII white
 * space. It first collects the eight bytes that end each number as a word, and then converts the
 * words, so that no number has to wait for the one before it. That makes `read_games` about
 * twice as fast as it is with the portable reader. */
#include "numbers.h"

enum {
    BATCH = 512,   /* numbers collected before they are converted */
    HEADROOM = 48, /* 64 bytes hold 32 numbers at most, and both steps overshoot */
    GROUP = 5,     /* words copied together; 64 bytes of a large input need two or three groups */
    AHEAD = 512,   /* bytes of text that are fetched before they are needed */
};

typedef struct {
    uint64_t digits; /* a bit for each byte */
    int line_ends;
    int has_others; /* whether some byte is neither a digit nor white space */
} Classes;

AVX2 INLINE uint64_t bits_of(__m256i bytes) { return (uint32_t)_mm256_movemask_epi8(bytes); }

AVX2 INLINE __m256i bytes_equal(__m256i bytes, char wanted) {
    return _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(wanted));
}

/* Requires 64 bytes, and one before them. */
AVX2 INLINE Classes classify(const uint8_t *text) {
    /* No two white-space bytes share a low nibble, so one table look-up finds them all. */
    const __m256i space_by_nibble = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(' ', 0, 0, 0, 0, 0, 0, 0, 0, '\t', '\n', '\v', '\f', '\r', 0, 0));
    uint64_t digits = 0, blanks = 0;
    for (int at = 0; at < 64; at += 32) {
        __m256i bytes = load_vector(text + at);
        __m256i digits_on_top = _mm256_add_epi8(bytes, _mm256_set1_epi8(127 - '9'));
        digits |= bits_of(_mm256_cmpgt_epi8(digits_on_top, _mm256_set1_epi8(127 - 10))) << at;
        blanks |= bits_of(bytes_equal(bytes, ' ')) << at;
    }
    Classes found = {digits, 0, 0};
    if (!~(digits | blanks)) return found; /* Most blocks lie inside a line. */
    for (int at = 0; at < 64; at += 32) {
        __m256i bytes = load_vector(text + at), before = load_vector(text + at - 1);
        blanks |= bits_of(_mm256_cmpeq_epi8(bytes, _mm256_shuffle_epi8(space_by_nibble, bytes)))
                  << at;
        found.line_ends += __builtin_popcountll(bits_of(
            bytes_equal(bytes, '\r') | (bytes_equal(bytes, '\n') & ~bytes_equal(before, '\r'))));
    }
    found.has_others = ~(digits | blanks) != 0;
    return found;
}

AVX2 INLINE int has_nine_in_a_row(uint64_t bits) {
    uint64_t run = bits & bits >> 1; /* where two in a row start, then four, then eight */
    run &= run >> 2;
    run &= run >> 4;
    return (run & bits >> 8) != 0;
}

/* Each word is reversed first. Subtracting 1 from the mask of its spaces then borrows through
 * exactly the digits of its number.
 * Requires room in both arrays for a multiple of eight.
 *
 *     reversed    5  4  3  2  1  _  9  9
 *     spaces     00 00 00 00 00 FF 00 00
 *     less 1     FF FF FF FF FF FE 00 00
 *     digits      5  4  3  2  1  0  0  0     then pairs, fours and all, as in numbers.h
 */
AVX2 INLINE void convert(const uint64_t *words, ptrdiff_t count, int32_t *out) {
    const __m256i zero_digit = _mm256_set1_epi8('0');
    const __m256i reversal = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8));
    for (ptrdiff_t i = 0; i < count; i += 8) {
        __m256i fours[2];
        for (int half = 0; half < 2; half++) {
            __m256i bytes = _mm256_shuffle_epi8(load_vector(words + i + 4 * half), reversal);
            __m256i spaces = _mm256_cmpgt_epi8(zero_digit, bytes);
            __m256i digits = _mm256_subs_epu8(bytes, zero_digit | spaces) &
                             _mm256_sub_epi64(spaces, _mm256_set1_epi64x(1));
            __m256i pairs = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(10 << 8 | 1));
            fours[half] = _mm256_madd_epi16(pairs, _mm256_set1_epi32(100 << 16 | 1));
        }
        __m256i all = _mm256_madd_epi16(_mm256_packus_epi32(fours[0], fours[1]),
                                        _mm256_set1_epi32(10000 << 16 | 1));
        _mm256_storeu_si256((__m256i *)(out + i), _mm256_permute4x64_epi64(all, 0xD8));
    }
}

/* Fills `words` from as many plain blocks as `room` allows, and returns their count of numbers. */
AVX2 INLINE ptrdiff_t collect_words(Cursor *cursor, uint64_t *words, ptrdiff_t room) {
    const uint8_t *text = cursor->text, *text_end = cursor->text_end;
    ptrdiff_t count = 0, lines = 0;
    while (count + HEADROOM <= room && text_end - text >= 64) {
        prefetch((uintptr_t)text + AHEAD);
        prefetch((uintptr_t)(cursor->out + count)); /* for `convert`, which writes there next */
        Classes block = classify(text);
        if (block.has_others || has_nine_in_a_row(block.digits)) break;
        uint64_t ends = ~block.digits & block.digits << 1, *next = words + count;
        count += __builtin_popcountll(ends);
        lines += block.line_ends;
        do { /* A fixed number of copies is cheaper than a mispredicted exit. */
            for (int i = 0; i < GROUP; i++, ends &= ends - 1)
                memcpy(next++, text + _tzcnt_u64(ends) - 8, 8);
        } while (ends);
        text += 64 - __builtin_clzll(~block.digits); /* so a cut number starts the next block */
    }
    cursor->text = text;
    cursor->line += lines;
    return count;
}

AVX2 static void read_plain_avx2(Cursor *cursor) {
    uint64_t words[BATCH];
    for (;;) {
        read_single_digits(cursor);
        ptrdiff_t room = cursor->out_end - cursor->out;
        ptrdiff_t count = collect_words(cursor, words, room < BATCH ? room : BATCH);
        if (!count) break;
        int32_t *out = cursor->out;
        memset(words + count, 0, 8 * sizeof *words);
        convert(words, count, out);
        cursor->out = out + count;
    }
    read_spaced(cursor); /* the last few numbers, for which a block is too large */
}
