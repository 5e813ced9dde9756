#include "server/room/peek.h"

#include "common/base/memory.h"
#include "server/store/store.h"

typedef struct {
    uv_work_t work;
    const char *path;
    PeekDone *done;
    void *context;
    Invites invites;
    bool is_read;
} Peek;

static void read_file(uv_work_t *work) {
    Peek *peek = (Peek *)work;
    peek->is_read = store_peek(peek->path, &(StoreHeader){0}, &peek->invites, &(Error){0});
}

static void on_read(uv_work_t *work, int status) {
    (void)status;
    Peek *peek = (Peek *)work;
    peek->done(peek->context, peek->is_read ? &peek->invites : NULL);
    free(peek->invites.items);
    free(peek);
}

void peek_at_invites(uv_loop_t *loop, const char *path, PeekDone *done, void *context) {
    Peek *peek = memory_new(1, sizeof *peek);
    *peek = (Peek){.path = path, .done = done, .context = context};
    uv_queue_work(loop, &peek->work, read_file, on_read);
}
