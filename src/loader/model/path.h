/* Paths of names joined by '/', for files and for entities. */
#ifndef KITH_LOADER_MODEL_PATH_H
#define KITH_LOADER_MODEL_PATH_H

#include "base/arena.h"

/* `path` as seen from where `base` is, without "." and with ".." only at the start. Where it
 * leads nowhere else it is "". NULL when memory runs out. */
char *kith_path_join(kith_arena *arena, const char *base, const char *path);

bool kith_path_is_absolute(const char *path);

/* Whether `path` is `folder` or lies beneath it. */
bool kith_path_within(const char *path, const char *folder);

/* The last name. */
const char *kith_path_name(const char *path);

/* Shortens a joined path that leaves an entity only to come back down the same way. `names` lead
 * to the entity from some level above. Writes in place; the entity itself becomes ".". */
const char *kith_path_shorten(char *path, const char *const *names, size_t depth);

static inline char kith_lower(char character) {
    return (char)(character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character);
}

/* Ignores the case of ASCII letters. */
bool kith_same_letters(const char *left, const char *right);

#endif
