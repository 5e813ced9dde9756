// Tiles through zstd at level 3, with our own prediction before it and its contexts reused. zstd
// packs bytes, so the residuals are laid out as bytes in each of the ways that suit it.
#pragma once

#include "common/base/buffer.h"
#include "common/base/vector.h"
#include "common/terrain/grid.h"
#include "proto/residuals.h"
#include "tests/bench/bench.h"

#include <zstd.h>

enum {
    ZSTD_LEVEL = 3
};

// A plane is one byte of every code. Planes that are zero throughout are left out.
typedef enum {
    PLANES_TOGETHER, // in one block, which is quickest
    PLANES_APART,    // each in a block with statistics of its own, which is smallest
} ZstdLayout;

typedef struct {
    ZSTD_CCtx *packer;
    ZSTD_DCtx *unpacker;
    ZstdLayout layout;
} Zstd;

static inline size_t zstd_checked(size_t result) {
    require(!ZSTD_isError(result) || fail(&error, ERROR_INTERNAL, "%s", ZSTD_getErrorName(result)));
    return result;
}

static inline Zstd zstd_new(ZstdLayout layout) {
    Zstd zstd = {ZSTD_createCCtx(), ZSTD_createDCtx(), layout};
    zstd_checked(ZSTD_CCtx_setParameter(zstd.packer, ZSTD_c_compressionLevel, ZSTD_LEVEL));
    zstd_checked(ZSTD_CCtx_setParameter(zstd.packer, ZSTD_c_contentSizeFlag, false));
    return zstd;
}

static inline void zstd_free(Zstd *zstd) {
    ZSTD_freeCCtx(zstd->packer);
    ZSTD_freeDCtx(zstd->unpacker);
}

// Returns how many planes there are.
VECTORISED static int split_planes(const uint32_t *codes, int count, uint8_t *restrict bytes) {
    uint32_t any = 0;
    for (int i = 0; i < count; i++) {
        any |= codes[i];
    }
    int planes = 0;
    for (; planes == 0 || any; planes++, any >>= 8) {
        for (int i = 0; i < count; i++) {
            bytes[planes * count + i] = (uint8_t)(codes[i] >> 8 * planes);
        }
    }
    return planes;
}

VECTORISED static void join_planes(const uint8_t *bytes, int planes, int count,
                                   uint32_t *restrict codes) {
    for (int i = 0; i < count; i++) {
        codes[i] = bytes[i];
    }
    for (int plane = 1; plane < planes; plane++) {
        for (int i = 0; i < count; i++) {
            codes[i] |= (uint32_t)bytes[plane * count + i] << 8 * plane;
        }
    }
}

static inline void zstd_encode(const Zstd *zstd, const int32_t *values, int width, int height,
                               Buffer *coded) {
    int count = width * height;
    uint32_t codes[TILE_AREA];
    uint8_t bytes[sizeof codes];
    Prediction prediction = residuals_make(values, width, height, codes);
    const uint8_t header = prediction.shift << 1 | prediction.is_twice;
    buffer_append(coded, &header, sizeof header);
    // The first code is far larger than the rest, so it goes apart.
    buffer_append(coded, codes, sizeof *codes);
    codes[0] = 0;
    size_t size = (size_t)count * split_planes(codes, count, bytes);
    ZSTD_outBuffer output = {buffer_reserve(coded, 2 * sizeof bytes), 2 * sizeof bytes, 0};
    ZSTD_inBuffer input = {.src = bytes};
    zstd_checked(ZSTD_CCtx_setPledgedSrcSize(zstd->packer, size));
    while (input.size < size) {
        input.size += zstd->layout == PLANES_APART ? (size_t)count : size;
        zstd_checked(ZSTD_compressStream2(zstd->packer, &output, &input,
                                          input.size < size ? ZSTD_e_flush : ZSTD_e_end));
    }
    coded->size += output.pos;
}

static inline void zstd_decode(const Zstd *zstd, const uint8_t *coded, size_t size, int width,
                               int height, int32_t *values) {
    int count = width * height;
    uint32_t *codes = (uint32_t *)values;
    uint8_t bytes[sizeof(uint32_t[TILE_AREA])];
    size_t header_size = 1 + sizeof *codes;
    size_t unpacked = zstd_checked(ZSTD_decompressDCtx(zstd->unpacker, bytes, sizeof bytes,
                                                       coded + header_size, size - header_size));
    join_planes(bytes, (int)unpacked / count, count, codes);
    memcpy(codes, coded + 1, sizeof *codes);
    residuals_undo((Prediction){coded[0] >> 1, coded[0] & 1}, width, height, codes);
}
