// Numbers in as few bytes as they need: seven bits in each, the lowest first (LEB128).
#pragma once

#include "common/base/buffer.h"

#include <stdbool.h>

enum {
    VARINT_MAX_SIZE = 8, // bytes that are read, which hold 56 bits
    VARINT_ROOM = 10,    // bytes that any number could take
};

// Returns how many bytes it wrote.
static inline size_t varint_write(uint8_t bytes[VARINT_ROOM], uint64_t value) {
    size_t size = 0;
    for (; value >= 0x80; value >>= 7) {
        bytes[size++] = (uint8_t)(value | 0x80);
    }
    bytes[size++] = (uint8_t)value;
    return size;
}

static inline void varint_put(Buffer *buffer, uint64_t value) {
    uint8_t *room = buffer_reserve(buffer, VARINT_ROOM);
    buffer->size += varint_write(room, value);
}

// 0, -1, 1, -2 go as 0, 1, 2, 3.
static inline void varint_put_signed(Buffer *buffer, int64_t value) {
    varint_put(buffer, value < 0 ? 2 * (uint64_t)-value - 1 : 2 * (uint64_t)value);
}

typedef struct {
    const uint8_t *next;
    size_t left;
    bool has_failed; // a number was cut off or too long, and read as 0
} VarintReader;

static inline int64_t varint_take(VarintReader *reader) {
    int64_t value = 0;
    for (int i = 0; i < VARINT_MAX_SIZE && reader->left > 0; i++) {
        uint8_t byte = *reader->next++;
        reader->left--;
        value |= (int64_t)(byte & 0x7f) << 7 * i;
        if (byte < 0x80) {
            return value;
        }
    }
    reader->has_failed = true;
    return 0;
}

static inline int64_t varint_take_signed(VarintReader *reader) {
    int64_t value = varint_take(reader);
    return value & 1 ? -(value + 1) / 2 : value / 2;
}
