#include "client-vr/floor/sound/tape.h"

#include "client-vr/floor/sound/guard.h"
#include "client-vr/floor/sound/voice.h"
#include "common/base/memory.h"
#include "proto/files/draft.h"

#include <inttypes.h>
#include <sndfile.h>
#include <string.h>
#include <sys/statvfs.h>

enum {
    PAGE_BLOCKS = 60, // tiles may be this far out of step with one another
    PAGE_FRAMES = PAGE_BLOCKS * BLOCK_FRAMES,
    SAMPLE_BYTES = 3,
    LONG_LEAP_BLOCKS = 10 * SOUND_RATE / BLOCK_FRAMES,
};

#define LATEST_SECONDS 1e10

typedef struct {
    Voice voice;
    Guard guard;
    int64_t block; // the next to make
    bool sounding;
} Track;

struct Tape {
    Draft draft;
    SNDFILE *file;
    Track *tracks;
    int track_count;
    float *page;        // interleaved
    int64_t page_block; // its first
};

static bool cannot_write(const Tape *tape, const char *why, Error *error) {
    return fail(error, ERROR_STORAGE, "cannot write %s: %s", tape->draft.path, why);
}

static void free_tape(Tape *tape) {
    free(tape->tracks);
    free(tape->page);
    free(tape);
}

Tape *tape_open(const char *path, const SoundSettings *settings, int tile_count, Error *error) {
    Tape *tape = memory_new(1, sizeof *tape);
    if (!draft_open(&tape->draft, path, error)) {
        free_tape(tape);
        return NULL;
    }
    // RF64 is WAV without its limit of 4 GB, and a file under that is written as plain WAV.
    SF_INFO format = {.samplerate = SOUND_RATE,
                      .channels = tile_count,
                      .format = SF_FORMAT_RF64 | SF_FORMAT_PCM_24};
    tape->file = sf_open_fd(fileno(tape->draft.file), SFM_WRITE, &format, SF_FALSE);
    if (!tape->file) {
        cannot_write(tape, sf_strerror(NULL), error);
        tape_discard(tape);
        return NULL;
    }
    sf_command(tape->file, SFC_RF64_AUTO_DOWNGRADE, NULL, SF_TRUE);
    tape->track_count = tile_count;
    tape->tracks = memory_new(tile_count, sizeof *tape->tracks);
    tape->page = memory_new((size_t)PAGE_FRAMES * tile_count, sizeof *tape->page);
    for (int tile = 0; tile < tile_count; tile++) {
        voice_init(&tape->tracks[tile].voice, settings, tile);
        guard_init(&tape->tracks[tile].guard, settings);
    }
    return tape;
}

// Up to a block that is no further than the page's end.
static void play_track(Tape *tape, int tile, int64_t end) {
    Track *track = &tape->tracks[tile];
    for (; track->block < end; track->block++) {
        float samples[BLOCK_FRAMES];
        track->sounding = guard_pass(&track->guard, samples, voice_play(&track->voice, samples));
        int64_t first = (track->block - tape->page_block) * BLOCK_FRAMES;
        for (int frame = 0; track->sounding && frame < BLOCK_FRAMES; frame++) {
            tape->page[(first + frame) * tape->track_count + tile] = samples[frame];
        }
    }
}

static bool write_page(Tape *tape, int64_t block_count, Error *error) {
    for (int tile = 0; tile < tape->track_count; tile++) {
        play_track(tape, tile, tape->page_block + block_count);
    }
    sf_count_t frames = block_count * BLOCK_FRAMES;
    if (sf_writef_float(tape->file, tape->page, frames) != frames) {
        return cannot_write(tape, sf_strerror(tape->file), error);
    }
    memset(tape->page, 0, (size_t)frames * tape->track_count * sizeof *tape->page);
    tape->page_block += block_count;
    return true;
}

// Times that count from 1970 would otherwise fill the disk with silence.
static bool has_room_until(const Tape *tape, int64_t block, Error *error) {
    int64_t blocks = block - tape->page_block;
    double bytes = (double)blocks * BLOCK_FRAMES * tape->track_count * SAMPLE_BYTES;
    struct statvfs disk;
    if (blocks > LONG_LEAP_BLOCKS && fstatvfs(fileno(tape->draft.file), &disk) == 0 &&
        bytes > (double)disk.f_bavail * (double)disk.f_frsize) {
        return fail(error, ERROR_STORAGE,
                    "cannot write %s: there is no room for the sound from time 0 to %" PRId64 " s",
                    tape->draft.path, block * BLOCK_FRAMES / SOUND_RATE);
    }
    return true;
}

// Until the page holds that block.
static bool turn_pages(Tape *tape, int64_t block, Error *error) {
    bool written = has_room_until(tape, block, error);
    while (written && block >= tape->page_block + PAGE_BLOCKS) {
        written = write_page(tape, PAGE_BLOCKS, error);
    }
    return written;
}

// The first that does not begin before that time.
static int64_t block_at(double time) {
    double frame = round(fmin(fmax(time, 0), LATEST_SECONDS) * SOUND_RATE);
    return (int64_t)ceil(frame / BLOCK_FRAMES);
}

bool tape_cue(Tape *tape, const Cue *cue, Error *error) {
    int64_t block = block_at(cue->time);
    if (!turn_pages(tape, block, error)) {
        return false;
    }
    play_track(tape, cue->tile, block);
    Voice *voice = &tape->tracks[cue->tile].voice;
    if (cue->is_ground) {
        voice->ground = cue->ground;
    } else {
        voice_feed(voice, cue->corners);
    }
    return true;
}

static bool is_sounding(const Tape *tape) {
    for (int tile = 0; tile < tape->track_count; tile++) {
        if (tape->tracks[tile].sounding) {
            return true;
        }
    }
    return false;
}

static bool write_rest(Tape *tape, double time, Error *error) {
    int64_t end = block_at(time);
    for (int tile = 0; tile < tape->track_count; tile++) {
        // The last cue has not been heard until a block has been made after it.
        end = tape->tracks[tile].block >= end ? tape->tracks[tile].block + 1 : end;
    }
    bool written = turn_pages(tape, end, error) && write_page(tape, end - tape->page_block, error);
    while (written && is_sounding(tape)) {
        written = write_page(tape, PAGE_BLOCKS, error);
    }
    return written;
}

bool tape_keep(Tape *tape, double time, Error *error) {
    if (!write_rest(tape, time, error)) {
        tape_discard(tape);
        return false;
    }
    int status = sf_close(tape->file);
    tape->file = NULL;
    if (status != SF_ERR_NO_ERROR) {
        cannot_write(tape, sf_error_number(status), error);
        tape_discard(tape);
        return false;
    }
    bool kept = draft_keep(&tape->draft, error);
    free_tape(tape);
    return kept;
}

void tape_discard(Tape *tape) {
    if (tape->file) {
        sf_close(tape->file);
    }
    draft_discard(&tape->draft);
    free_tape(tape);
}
