#include "commands/diff/notes.h"

#include <stdlib.h>
#include <string.h>

void kith_cli_go_to(kith_cli_comparing *self, const char *name, const char *part) {
    kith_text_truncate(&self->path, 0);
    kith_text_truncate(&self->old_path, 0);
    kith_text_add(&self->path, name);
    if (part) {
        kith_text_format(&self->path, ".%s", part);
    }
}

void kith_cli_note_texts(kith_cli_comparing *self, kith_cli_difference_kind kind,
                         const char *before, const char *after) {
    if (strcmp(before, after) != 0) {
        kith_text_add_json(&self->before, before);
        kith_text_add_json(&self->after, after);
        kith_cli_note_difference(self, kind);
    }
}

void kith_cli_note_fate(kith_cli_comparing *self, const char *before, const char *after) {
    if (after) {
        kith_cli_note_texts(self, KITH_CLI_RENAMED, before, after);
    } else {
        kith_cli_note_difference(self, KITH_CLI_REMOVED);
    }
}

void kith_cli_note_fact(kith_cli_comparing *self, const char *fact) {
    const size_t length = self->path.length;
    if (strcmp(kith_text_string(&self->before), kith_text_string(&self->after)) != 0) {
        kith_text_format(&self->path, " %s", fact);
        kith_cli_note_difference(self, KITH_CLI_CHANGED);
    }
    kith_text_truncate(&self->path, length);
    kith_text_truncate(&self->before, 0);
    kith_text_truncate(&self->after, 0);
}

void kith_cli_add_kept(kith_cli_comparing *self, const char *name, size_t new_position) {
    const kith_cli_kept kept = {name, new_position};
    self->comparison->failed |= !KITH_PUSH(self->pairs.allocator, &self->kept, kept);
}

static int by_position(const void *left, const void *right) {
    const size_t a = ((const kith_cli_kept *)left)->position;
    const size_t b = ((const kith_cli_kept *)right)->position;
    return (a > b) - (a < b);
}

static void spell_kept(kith_text *out, const kith_cli_kept *kept, size_t count) {
    kith_text_add_char(out, '[');
    for (size_t i = 0; i < count; i++) {
        kith_text_add(out, i ? ", " : "");
        kith_text_add_json(out, kept[i].name);
    }
    kith_text_add_char(out, ']');
}

void kith_cli_note_order(kith_cli_comparing *self) {
    kith_cli_kept *kept = self->kept.items;
    const size_t count = self->kept.count;
    size_t start = count, end = 0;
    for (size_t i = 0, highest = 0; i < count; i++) {
        end = kept[i].position < highest ? i + 1 : end;
        highest = kept[i].position > highest ? kept[i].position : highest;
    }
    for (size_t i = count, lowest = SIZE_MAX; i-- > 0;) {
        start = kept[i].position > lowest ? i : start;
        lowest = kept[i].position < lowest ? kept[i].position : lowest;
    }
    if (start < end) {
        spell_kept(&self->before, kept + start, end - start);
        qsort(kept + start, end - start, sizeof *kept, by_position);
        spell_kept(&self->after, kept + start, end - start);
        kith_cli_note_fact(self, "order");
    }
    self->kept.count = 0;
}
