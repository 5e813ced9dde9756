// Rice codes for what residuals.h makes. A whole block of short codes, as nearly all are, is packed
// and unpacked several codes at a time; any other goes code by code, to the same bits.
#include "proto/codec.h"

#include "common/base/vector.h"
#include "common/terrain/grid.h"
#include "proto/residuals.h"

#include <string.h>

enum {
    BLOCK = CODES_PER_BLOCK, // codes that share a Rice parameter
    HEADER_BITS = 5,         // of that parameter
    ALL_ZERO = 31,           // in its place
    TWICE = 0x80,            // beside the shift
    ESCAPE = 24,             // this many zeros bring a code in full
    WORD_BITS = 56,          // the most that are written or read at once
};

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

static INLINED void put_code(BitWriter *writer, uint32_t code, int k) {
    uint32_t zeros = code >> k;
    if (zeros < ESCAPE) {
        uint64_t low_bits = code & ((1u << k) - 1);
        put_bits(writer, (low_bits << 1 | 1) << zeros, zeros + 1 + k);
    } else {
        put_bits(writer, (uint64_t)code << ESCAPE, ESCAPE + 32);
    }
}

// A block in which no code is escaped, or takes more than its share of a word.
static INLINED void put_short_codes(BitWriter *writer, const uint32_t *codes, int k, int per_word) {
    uint32_t bits[BLOCK];
    uint32_t lengths[BLOCK];
    for (int i = 0; i < BLOCK; i++) {
        uint32_t zeros = codes[i] >> k;
        bits[i] = ((codes[i] & ((1u << k) - 1)) << 1 | 1) << zeros;
        lengths[i] = zeros + 1 + k;
    }
#pragma GCC unroll 8
    for (int first = 0; first < BLOCK; first += per_word) {
        uint64_t word = 0;
        uint32_t length = 0;
#pragma GCC unroll 4
        for (int i = per_word - 1; i >= 0; i--) {
            word = word << lengths[first + i] | bits[first + i];
            length += lengths[first + i];
        }
        put_bits(writer, word, length);
    }
}

static INLINED void put_block(BitWriter *writer, const uint32_t *codes, int count) {
    uint32_t largest = largest_of(codes, count);
    if (largest == 0) {
        put_bits(writer, ALL_ZERO, HEADER_BITS);
        return;
    }
    int k = choose_parameter(codes, count, largest);
    put_bits(writer, k, HEADER_BITS);
    int longest = count == BLOCK && largest >> k < ESCAPE ? (int)(largest >> k) + 1 + k : WORD_BITS;
    if (longest <= WORD_BITS / 4) {
        put_short_codes(writer, codes, k, 4);
    } else if (longest <= WORD_BITS / 2) {
        put_short_codes(writer, codes, k, 2);
    } else {
        for (int i = 0; i < count; i++) {
            put_code(writer, codes[i], k);
        }
    }
}

// Returns where they end.
VECTORISED static uint8_t *put_codes(const uint32_t *codes, int count, uint8_t *bytes) {
    BitWriter writer = {.next = bytes};
    for (; count >= BLOCK; count -= BLOCK, codes += BLOCK) {
        put_block(&writer, codes, BLOCK);
    }
    if (count > 0) {
        put_block(&writer, codes, count);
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

static INLINED uint32_t take_code(BitReader *reader, int k) {
    uint64_t bits = peek_bits(reader);
    int zeros = __builtin_ctzll(bits | UINT64_C(1) << ESCAPE);
    if (zeros == ESCAPE) {
        reader->position += ESCAPE + 32;
        return (uint32_t)(bits >> ESCAPE);
    }
    reader->position += zeros + 1 + k;
    return (uint32_t)zeros << k | ((uint32_t)(bits >> (zeros + 1)) & ((1u << k) - 1));
}

static INLINED uint64_t rotated_right(uint64_t bits, unsigned count) {
    return bits >> (count & 63) | bits << (-count & 63);
}

// Finds several codes at each look at the bits, since each look has to wait for the one before, and
// leaves the rest of the work to a loop that vectorises. False, having taken nothing, if a code is
// escaped, or they are too long for that, or the end is near.
static INLINED bool take_short_codes(BitReader *reader, int k, int per_word, uint32_t *codes) {
    size_t position = reader->position;
    if ((position >> 3) + sizeof(uint64_t) * (BLOCK / per_word) > reader->size) {
        return false;
    }
    unsigned most_zeros = int_min(WORD_BITS - per_word * (k + 1), ESCAPE - 1);
    uint32_t zeros[BLOCK];
    uint32_t tails[BLOCK]; // each ends in a code's last bits
#pragma GCC unroll 8
    for (int first = 0; first < BLOCK; first += per_word) {
        // With a spare bit set, and rotated in place of shifted, there is always a 1 to find.
        uint64_t bits = word_at(reader->bytes + (position >> 3)) >> (position & 7) | 1ull << 63;
        unsigned all_zeros = 0;
#pragma GCC unroll 8
        for (int i = first; i < first + per_word; i++) {
            zeros[i] = __builtin_ctzll(bits);
            bits = rotated_right(bits, zeros[i] + k + 1);
            tails[i] = (uint32_t)(bits >> 32);
            all_zeros += zeros[i];
        }
        if (all_zeros > most_zeros) {
            return false;
        }
        position += all_zeros + per_word * (k + 1);
    }
    for (int i = 0; i < BLOCK; i++) {
        codes[i] = zeros[i] << k | tails[i] >> 1 >> (31 - k);
    }
    reader->position = position;
    return true;
}

static INLINED bool take_short_block(BitReader *reader, int k, uint32_t *codes) {
    // Each leaves room for about three zeros a code.
    if (k <= 3) {
        return take_short_codes(reader, k, 8, codes);
    }
    if (k <= 10) {
        return take_short_codes(reader, k, 4, codes);
    }
    return k <= 24 && take_short_codes(reader, k, 2, codes);
}

static INLINED void take_block(BitReader *reader, uint32_t *codes, int count) {
    int k = (int)(peek_bits(reader) & ((1 << HEADER_BITS) - 1));
    reader->position += HEADER_BITS;
    if (k == ALL_ZERO) {
        memset(codes, 0, count * sizeof *codes);
        return;
    }
    if (count == BLOCK && take_short_block(reader, k, codes)) {
        return;
    }
    for (int i = 0; i < count; i++) {
        codes[i] = take_code(reader, k);
    }
}

// Returns how many bytes they took, which is more than `size` if they were cut short.
VECTORISED static size_t take_codes(const uint8_t *bytes, size_t size, int count, uint32_t *codes) {
    BitReader reader = {.bytes = bytes, .size = size};
    for (; count >= BLOCK; count -= BLOCK, codes += BLOCK) {
        take_block(&reader, codes, BLOCK);
    }
    if (count > 0) {
        take_block(&reader, codes, count);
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
