#include "server/net/http/pages.h"

#include "server/room/hub.h"

#include <string.h>

// Defines the arrays `name` and `name`_end round the bytes of a file that esbuild has made.
#define EMBED(name, file)                                                                          \
    __asm__(".pushsection .rodata\n" #name ":\n.incbin \"" WEB_FOLDER "/" file "\"\n" #name        \
            "_end:\n.popsection");                                                                 \
    extern const char(name)[], name##_end[]

EMBED(web_index, "index.html");
EMBED(web_script, "app.js");
EMBED(web_style, "app.css");
EMBED(web_notices, "notices.txt");
EMBED(web_script_gzip, "app.js.gz");
EMBED(web_style_gzip, "app.css.gz");

static bool set(Page *page, const char *media_type, const char *start, const char *end) {
    *page =
        (Page){.media_type = media_type, .bytes = start, .size = (uintptr_t)end - (uintptr_t)start};
    return true;
}

static bool set_gzipped(Page *page, const char *media_type, const char *start, const char *end) {
    set(page, media_type, start, end);
    page->headers = "Content-Encoding: gzip\r\nVary: Accept-Encoding\r\n";
    return true;
}

bool page_find(const char *path, bool may_gzip, Page *page) {
    if (strcmp(path, "/") == 0 || (strncmp(path, "/w/", 3) == 0 && world_name_is_valid(path + 3))) {
        return set(page, "text/html; charset=utf-8", web_index, web_index_end);
    }
    if (strcmp(path, "/app.js") == 0) {
        const char *type = "text/javascript; charset=utf-8";
        return may_gzip ? set_gzipped(page, type, web_script_gzip, web_script_gzip_end)
                        : set(page, type, web_script, web_script_end);
    }
    if (strcmp(path, "/app.css") == 0) {
        const char *type = "text/css; charset=utf-8";
        return may_gzip ? set_gzipped(page, type, web_style_gzip, web_style_gzip_end)
                        : set(page, type, web_style, web_style_end);
    }
    if (strcmp(path, "/notices.txt") == 0) {
        return set(page, "text/plain; charset=utf-8", web_notices, web_notices_end);
    }
    static const char healthy[] = "ok\n";
    return strcmp(path, HEALTH_PATH) == 0 &&
           set(page, "text/plain; charset=utf-8", healthy, healthy + strlen(healthy));
}
