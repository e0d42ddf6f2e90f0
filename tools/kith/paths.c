#include "paths.h"

#include "base/diagnostics/diagnostics.h"
#include "base/os/file.h"
#include "loader/model/path.h"

#include <string.h>

const char *kith_cli_absolute_path(kith_arena *arena, const char *path) {
    kith_text real = {.allocator = arena->allocator};
    const bool exists = kith_file_real_path(path, &real);
    if (!exists) {
        (void)kith_file_real_path(".", &real);
    }
    const char *joined =
        real.failed ? NULL : kith_path_join(arena, kith_text_string(&real), exists ? "" : path);
    kith_text_release(&real);
    return joined;
}

/* The nearest folder at or above an absolute path that has `.git`, or NULL. */
static const char *repository_of(kith_arena *arena, const char *path) {
    for (; path && *kith_path_name(path) && strchr(path, '/');
         path = kith_path_join(arena, path, "..")) {
        const char *marker = kith_path_join(arena, path, ".git");
        const kith_file_kind kind = marker ? kith_file_examine(marker).kind : KITH_FILE_MISSING;
        if (kind == KITH_FILE_FOLDER || kind == KITH_FILE_REGULAR) {
            return path;
        }
    }
    return NULL;
}

static bool move_place(kith_arena *arena, kith_place *place) {
    if (!*place->path) {
        return true;
    }
    const char *here = kith_cli_absolute_path(arena, ".");
    const char *path = kith_cli_absolute_path(arena, place->path);
    if (!here || !path) {
        return false;
    }
    const char *const tops[] = {repository_of(arena, here), repository_of(arena, path), here};
    for (size_t i = 0; i < KITH_COUNT(tops); i++) {
        if (tops[i] && kith_path_within(path, tops[i]) && path[strlen(tops[i])]) {
            place->path = path + strlen(tops[i]) + 1;
            return true;
        }
    }
    place->path = kith_path_join(arena, "", place->path);
    return place->path != NULL;
}

kith_diagnostics *kith_cli_from_repository(const kith_allocator *allocator,
                                           const kith_diagnostics *diagnostics) {
    kith_diagnostics *moved = kith_diagnostics_create(allocator);
    kith_arena arena = {.allocator = allocator};
    bool good = moved != NULL;
    for (size_t i = 0; good && i < kith_diagnostics_count(diagnostics); i++) {
        kith_arena_reset(&arena);
        kith_diagnostic copy = *kith_diagnostics_at(diagnostics, i);
        kith_note *notes = KITH_ARENA_NEW(&arena, kith_note, copy.note_count);
        good = notes && move_place(&arena, &copy.place);
        for (size_t note = 0; good && note < copy.note_count; note++) {
            notes[note] = copy.notes[note];
            good = move_place(&arena, &notes[note].place);
        }
        copy.notes = notes;
        if (good) {
            kith_diagnostics_add(moved, &copy);
        }
    }
    kith_arena_release(&arena);
    if (!good || kith_diagnostics_status(moved) == KITH_ERROR_MEMORY) {
        kith_diagnostics_destroy(moved);
        return NULL;
    }
    return moved;
}
