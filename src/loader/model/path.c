#include "loader/model/path.h"

#include "base/os/file.h"

#include <string.h>

bool kith_path_is_absolute(const char *path) {
    return kith_file_root_length(path) != 0;
}

typedef struct joining {
    char *bytes;
    size_t length;
    size_t floor; /* what ".." cannot take back */
} joining;

static void add_name(joining *self, const char *name, size_t length) {
    const bool up = length == 2 && name[0] == '.' && name[1] == '.';
    if (up && self->length > self->floor) {
        while (self->length > self->floor && self->bytes[--self->length] != '/') {
        }
    } else if (length && !(length == 1 && name[0] == '.')) {
        if (self->length && self->bytes[self->length - 1] != '/') {
            self->bytes[self->length++] = '/';
        }
        memcpy(self->bytes + self->length, name, length);
        self->length += length;
        self->floor = up ? self->length : self->floor;
    }
}

static void add_names(joining *self, const char *path) {
    const size_t root = kith_file_root_length(path);
    if (root) {
        memcpy(self->bytes, path, root);
        self->length = root - kith_file_is_separator(path[root - 1]);
        self->bytes[self->length++] = '/';
        self->floor = self->length;
        path += root;
    }
    while (*path) {
        const size_t length = strcspn(path, "/");
        add_name(self, path, length);
        path += length + (path[length] == '/');
    }
}

char *kith_path_join(kith_arena *arena, const char *base, const char *path) {
    joining self = {kith_arena_allocate_aligned(arena, strlen(base) + strlen(path) + 2, 1), 0, 0};
    if (self.bytes) {
        add_names(&self, kith_path_is_absolute(path) ? "" : base);
        add_names(&self, path);
        self.bytes[self.length] = '\0';
    }
    return self.bytes;
}

bool kith_path_within(const char *path, const char *folder) {
    const size_t length = strlen(folder);
    if (length == 0) {
        return !kith_path_is_absolute(path) && strcmp(path, "..") != 0 &&
               strncmp(path, "../", 3) != 0;
    }
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

const char *kith_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *kith_path_shorten(char *path, const char *const *names, size_t depth) {
    size_t ups = 0;
    while (strncmp(path + 3 * ups, "../", 3) == 0) {
        ups++;
    }
    const char *down = path + 3 * ups;
    for (; ups && ups <= depth && kith_path_within(down, names[depth - ups]); ups--) {
        down += strlen(names[depth - ups]);
        down += *down == '/';
    }
    memmove(path + 3 * ups, down, strlen(down) + 1);
    if (ups && !path[3 * ups]) {
        path[3 * ups - 1] = '\0';
    }
    return *path ? path : ".";
}

bool kith_same_letters(const char *left, const char *right) {
    for (; *left && kith_lower(*left) == kith_lower(*right); left++) {
        right++;
    }
    return *left == *right;
}
