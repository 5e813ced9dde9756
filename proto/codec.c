// Rice codes for what residuals.h makes. A block's quotients come together, and then its
// remainders, so that no code has to wait for the one before. A whole block of short codes, as
// nearly all are, is packed and unpacked by the word; any other goes code by code, to the same
// bits.
#include "proto/codec.h"

#include "common/base/vector.h"
#include "common/terrain/grid.h"
#include "proto/residuals.h"

#include <string.h>

enum {
    BLOCK = CODES_PER_BLOCK, // codes that share a Rice parameter
    PARAMETER_BITS = 5,
    PARAMETER_MASK = (1 << PARAMETER_BITS) - 1,
    ALL_ZERO = 31,  // in place of a parameter, and before the first block
    TWICE = 0x80,   // beside the shift
    ESCAPE = 24,    // this many zeros bring a quotient in full
    WORD_BITS = 56, // the most that are written or read at once
};

// A block's header tells its parameter from that of the block before. Which kind comes next cannot
// be foreseen, so tables stand in for branches.
typedef enum {
    OTHER,    // the bits 0, 0, and the parameter
    SAME,     // 1
    ONE_MORE, // 0, 1, 0
    ONE_LESS, // 0, 1, 1
} HeaderKind;

static const uint8_t header_lengths[] = {
    [SAME] = 1, [ONE_MORE] = 3, [ONE_LESS] = 3, [OTHER] = 2 + PARAMETER_BITS};

// Writes whole words, so the output needs 8 spare bytes.
typedef struct {
    uint8_t *next;
    uint64_t pending;
    uint64_t pending_count; // below 8 between calls
} BitWriter;

static INLINED void put_bits(BitWriter *writer, uint64_t bits, uint64_t count) {
    writer->pending |= bits << writer->pending_count;
    writer->pending_count += count;
    memcpy(writer->next, &writer->pending, sizeof writer->pending);
    writer->next += writer->pending_count >> 3;
    writer->pending >>= writer->pending_count & ~7;
    writer->pending_count &= 7;
}

static INLINED int block_bits(const uint32_t *codes, int count, int k) {
    int bits = 0;
    for (int i = 0; i < count; i++) {
        uint32_t zeros = codes[i] >> k;
        bits += zeros < ESCAPE ? (int)zeros + 1 + k : ESCAPE + 32;
    }
    return bits;
}

static INLINED uint32_t largest_of(const uint32_t *codes, int count) {
    uint32_t largest = 0;
    for (int i = 0; i < count; i++) {
        largest = codes[i] > largest ? codes[i] : largest;
    }
    return largest;
}

// The mean suggests a parameter, but one large code (a tile's first, or a void's edge) drags it
// up, so the blocks that hold one look further down.
static INLINED int choose_parameter(const uint32_t *codes, int count, uint32_t largest) {
    uint64_t sum = 0;
    for (int i = 0; i < count; i++) {
        sum += codes[i];
    }
    int best = int_min(63 - __builtin_clzll(sum / count | 1), ALL_ZERO - 1);
    if (largest > sum / 2) {
        int fewest = block_bits(codes, count, best);
        for (int k = best - 1; k >= 0; k--) {
            int bits = block_bits(codes, count, k);
            best = bits < fewest ? k : best;
            fewest = int_min(bits, fewest);
        }
    }
    return best;
}

static INLINED void put_header(BitWriter *writer, int k, int previous) {
    static const uint8_t by_change[] = {[0] = SAME, [1] = ONE_MORE, [PARAMETER_MASK] = ONE_LESS};
    HeaderKind kind = by_change[(k - previous) & PARAMETER_MASK];
    const int headers[] = {[SAME] = 1, [ONE_MORE] = 2, [ONE_LESS] = 6, [OTHER] = k << 2};
    put_bits(writer, headers[kind], header_lengths[kind]);
}

static INLINED void put_quotient(BitWriter *writer, uint32_t quotient, int k) {
    if (quotient < ESCAPE) {
        put_bits(writer, 1u << quotient, quotient + 1);
    } else {
        put_bits(writer, (uint64_t)quotient << ESCAPE, ESCAPE + 32 - k);
    }
}

// Of a whole block, none of them escaped. False, having put nothing, if they overflow a word.
static INLINED bool put_short_quotients(BitWriter *writer, const uint32_t *codes, int k) {
    uint32_t lengths[BLOCK];
    uint32_t total = 0;
    for (int i = 0; i < BLOCK; i++) {
        lengths[i] = (codes[i] >> k) + 1;
        total += lengths[i];
    }
    if (total > WORD_BITS) {
        return false;
    }
    uint64_t word = 0;
    uint64_t end = 0;
#pragma GCC unroll 16
    for (int i = 0; i < BLOCK; i++) {
        end += lengths[i];
        word |= UINT64_C(1) << end;
    }
    put_bits(writer, word >> 1, total);
    return true;
}

// Of a whole block, where four fit in a word.
static INLINED void put_short_remainders(BitWriter *writer, const uint32_t *codes, int k) {
    uint32_t mask = (1u << k) - 1;
    uint32_t pairs[BLOCK / 2];
    for (int i = 0; i < BLOCK / 2; i++) {
        pairs[i] = (codes[2 * i] & mask) | (codes[2 * i + 1] & mask) << k;
    }
#pragma GCC unroll 4
    for (int i = 0; i < BLOCK / 2; i += 2) {
        put_bits(writer, pairs[i] | (uint64_t)pairs[i + 1] << 2 * k, 4 * k);
    }
}

// Returns its parameter.
static INLINED int put_block(BitWriter *writer, const uint32_t *codes, int count, int previous) {
    uint32_t largest = largest_of(codes, count);
    int k = largest ? choose_parameter(codes, count, largest) : ALL_ZERO;
    put_header(writer, k, previous);
    if (k == ALL_ZERO) {
        return k;
    }
    if (count < BLOCK || largest >> k >= ESCAPE || !put_short_quotients(writer, codes, k)) {
        for (int i = 0; i < count; i++) {
            put_quotient(writer, codes[i] >> k, k);
        }
    }
    if (count < BLOCK || k > WORD_BITS / 4) {
        for (int i = 0; i < count; i++) {
            put_bits(writer, codes[i] & ((1u << k) - 1), k);
        }
    } else if (k > 0) {
        put_short_remainders(writer, codes, k);
    }
    return k;
}

// Returns where they end.
VECTORISED static uint8_t *put_codes(const uint32_t *codes, int count, uint8_t *bytes) {
    BitWriter writer = {.next = bytes};
    int k = ALL_ZERO;
    for (; count >= BLOCK; count -= BLOCK, codes += BLOCK) {
        k = put_block(&writer, codes, BLOCK, k);
    }
    if (count > 0) {
        put_block(&writer, codes, count, k);
    }
    return writer.next + (writer.pending_count > 0);
}

void codec_encode(const int32_t *values, int width, int height, Buffer *coded) {
    int count = width * height;
    _Alignas(32) uint32_t codes[TILE_AREA];
    Prediction prediction = residuals_make(values, width, height, codes);
    // A code takes at most 7 bytes, and its share of a header less than one.
    uint8_t *bytes = buffer_reserve(coded, 1 + 8 * (size_t)count + 8);
    bytes[0] = prediction.shift | (prediction.is_twice ? TWICE : 0);
    coded->size = (size_t)(put_codes(codes, count, bytes + 1) - coded->bytes);
}

// Reads zeros past the end; the caller checks `position` when it is done.
typedef struct {
    const uint8_t *bytes;
    size_t size;
    size_t position; // in bits
} BitReader;

static INLINED uint64_t word_at(const uint8_t *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

// At least the next WORD_BITS.
static INLINED uint64_t peek_bits(const BitReader *reader) {
    size_t byte = reader->position >> 3;
    uint64_t bits = 0;
    if (byte + sizeof bits <= reader->size) {
        bits = word_at(reader->bytes + byte);
    } else {
        for (size_t i = byte; i < reader->size; i++) {
            bits |= (uint64_t)reader->bytes[i] << 8 * (i - byte);
        }
    }
    return bits >> (reader->position & 7);
}

static INLINED int take_header(BitReader *reader, int previous) {
    static const uint8_t by_three_bits[] = {OTHER, SAME, ONE_MORE, SAME,
                                            OTHER, SAME, ONE_LESS, SAME};
    int bits = (uint8_t)peek_bits(reader);
    HeaderKind kind = by_three_bits[bits & 7];
    reader->position += header_lengths[kind];
    const int parameters[] = {[SAME] = previous,
                              [ONE_MORE] = previous + 1,
                              [ONE_LESS] = previous - 1,
                              [OTHER] = bits >> 2};
    return parameters[kind] & PARAMETER_MASK;
}

static INLINED uint32_t take_quotient(BitReader *reader, int k) {
    uint64_t bits = peek_bits(reader);
    int zeros = __builtin_ctzll(bits | UINT64_C(1) << ESCAPE);
    reader->position += zeros < ESCAPE ? zeros + 1 : ESCAPE + 32 - k;
    // The stray bits above an escaped one are shifted out when its remainder comes.
    return zeros < ESCAPE ? (uint32_t)zeros : (uint32_t)(bits >> ESCAPE);
}

// Of a whole block. False, having taken nothing, if they overflow a word or one is escaped.
static INLINED bool take_short_quotients(BitReader *reader, uint32_t *codes) {
    uint64_t ones = peek_bits(reader) & ((UINT64_C(1) << WORD_BITS) - 1);
    if (__builtin_popcountll(ones) < BLOCK) {
        return false;
    }
    uint32_t start = 0;
#pragma GCC unroll 16
    for (int i = 0; i < BLOCK; i++, ones &= ones - 1) {
        uint32_t end = __builtin_ctzll(ones);
        codes[i] = end - start;
        start = end + 1;
    }
    if (start >= BLOCK + ESCAPE && largest_of(codes, BLOCK) >= ESCAPE) {
        return false;
    }
    reader->position += start;
    return true;
}

// Turns quotients into codes.
static INLINED void take_remainders(BitReader *reader, uint32_t *codes, int count, int k,
                                    int per_word) {
#pragma GCC unroll 8
    for (int first = 0; first < count; first += per_word) {
        uint64_t word = peek_bits(reader);
        reader->position += (size_t)per_word * k;
#pragma GCC unroll 4
        for (int i = 0; i < per_word; i++, word >>= k) {
            codes[first + i] = codes[first + i] << k | ((uint32_t)word & ((1u << k) - 1));
        }
    }
}

static INLINED void take_block(BitReader *reader, uint32_t *codes, int count, int k) {
    if (k == ALL_ZERO) {
        memset(codes, 0, count * sizeof *codes);
        return;
    }
    if (count < BLOCK || !take_short_quotients(reader, codes)) {
        for (int i = 0; i < count; i++) {
            codes[i] = take_quotient(reader, k);
        }
    }
    if (k == 0) {
        return;
    }
    if (count == BLOCK && k <= WORD_BITS / 4) {
        take_remainders(reader, codes, BLOCK, k, 4);
    } else if (count == BLOCK && k <= WORD_BITS / 2) {
        take_remainders(reader, codes, BLOCK, k, 2);
    } else {
        take_remainders(reader, codes, count, k, 1);
    }
}

// Returns how many bytes they took, which is more than `size` if they were cut short.
VECTORISED static size_t take_codes(const uint8_t *bytes, size_t size, int count, uint32_t *codes) {
    BitReader reader = {.bytes = bytes, .size = size};
    int k = ALL_ZERO;
    for (; count >= BLOCK; count -= BLOCK, codes += BLOCK) {
        k = take_header(&reader, k);
        take_block(&reader, codes, BLOCK, k);
    }
    if (count > 0) {
        take_block(&reader, codes, count, take_header(&reader, k));
    }
    return (reader.position + 7) / 8;
}

bool codec_decode(const uint8_t *coded, size_t size, int width, int height, int32_t *values,
                  Error *error) {
    if (size == 0 || (coded[0] & ~TWICE) > 31) {
        return fail(error, ERROR_INVALID, "coded tile has no valid shift");
    }
    uint32_t *cells = (uint32_t *)values;
    size_t used = 1 + take_codes(coded + 1, size - 1, width * height, cells);
    if (used != size) {
        return fail(error, ERROR_INVALID, "coded tile is %s",
                    used > size ? "truncated" : "followed by stray bytes");
    }
    Prediction prediction = {.shift = coded[0] & ~TWICE, .is_twice = coded[0] & TWICE};
    residuals_undo(prediction, width, height, cells);
    return true;
}
