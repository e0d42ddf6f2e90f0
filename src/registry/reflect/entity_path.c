#include "registry/reflect/entity_path.h"

#include <string.h>

bool kith_entity_path_follow(const char *path, kith_go_to_parent to_parent,
                             kith_go_to_child to_child, void *context) {
    for (size_t length = 0; *path; path += length + (path[length] == '/')) {
        length = strcspn(path, "/");
        const bool stays = length == 1 && path[0] == '.';
        const bool rises = length == 2 && path[0] == '.' && path[1] == '.';
        if (!stays && !(rises ? to_parent(context) : to_child(context, path, length))) {
            return false;
        }
    }
    return true;
}

/* A child's id is its parent's, a slash and its name. */

static bool cut_name(void *context) {
    kith_text *id = context;
    const char *start = kith_text_string(id);
    const char *slash = strrchr(start, '/');
    if (slash) {
        kith_text_truncate(id, (size_t)(slash - start));
    }
    return slash != NULL;
}

static bool add_name(void *context, const char *name, size_t length) {
    kith_text *id = context;
    kith_text_add_char(id, '/');
    kith_text_add_bytes(id, name, length);
    return !id->failed;
}

bool kith_entity_path_target(kith_text *id, const char *holder, const char *path) {
    kith_text_truncate(id, 0);
    kith_text_add(id, holder);
    return kith_entity_path_follow(path, cut_name, add_name, id) && !id->failed;
}
