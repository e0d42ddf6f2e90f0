/* The URIs of both kinds of system, wherever the test runs. */
#include "base/compiler.h"
#include "commands/lsp/uri.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *uri;
    bool windows;
    const char *path; /* "none" if it has none */
    const char *written;
} cases[] = {
    {"file:///a%20b/%c3%a9%23.yaml", false, "/a b/é#.yaml", "file:///a%20b/%C3%A9%23.yaml"},
    {"file://localhost/game/", false, "/game", "file:///game"},
    {"file:/100%", false, "/100%", "file:///100%25"},
    {"file:///c%3A/x", false, "/c:/x", "file:///c%3A/x"},
    {"file:///c%3A/My%20Game", true, "C:/My Game", "file:///C%3A/My%20Game"},
    {"file:///C:/a%5Cb", true, "C:/a/b", "file:///C%3A/a/b"},
    {"file://c:/", true, "C:/", "file:///C%3A/"},
    {"file://server/share/a%20b", true, "//server/share/a b", "file://server/share/a%20b"},
    {"file:////server/share/x", true, "//server/share/x", "file://server/share/x"},
    {"file://server/share/x", false, "none", NULL},
    {"file:///a%00b", false, "none", NULL},
    {"file:data/x.yaml", false, "none", NULL},
    {"untitled:/x.yaml", true, "none", NULL},
};

int main(void) {
    kith_arena arena = {.allocator = &(const kith_allocator){0}};
    int failures = 0;
    for (size_t i = 0; i < KITH_COUNT(cases); i++) {
        const char *path = kith_lsp_path_of_uri(&arena, cases[i].uri, cases[i].windows);
        const char *written = path ? kith_lsp_uri_of_path(&arena, path) : NULL;
        path = path ? path : "none";
        if (strcmp(path, cases[i].path) != 0 ||
            (written && strcmp(written, cases[i].written) != 0)) {
            (void)printf("%s gave %s, and then %s\n", cases[i].uri, path,
                         written ? written : "none");
            failures++;
        }
    }
    kith_arena_release(&arena);
    return failures != 0;
}
