#include "base/diagnostics/diagnostics.h"

#include "base/arena.h"

#include <stdlib.h>
#include <string.h>

typedef struct entry {
    kith_diagnostic diagnostic;
    size_t arrival;
} entry;

struct kith_diagnostics {
    kith_allocator allocator;
    kith_arena arena;
    KITH_VECTOR(entry) entries;
    size_t arrivals;
    size_t errors; /* until the list is finished, also those that could not be kept */
    bool out_of_memory;
    bool last_kept; /* whether hints and notes have a diagnostic to go to */
};

static const kith_diagnostic no_memory = {.severity = KITH_SEVERITY_ERROR,
                                          .code = "memory",
                                          .message = "out of memory",
                                          .place = {.file = "", .path = "", .text = ""}};

kith_diagnostics *kith_diagnostics_create(const kith_allocator *allocator) {
    kith_diagnostics *diagnostics = kith_allocate_zeroed(allocator, 1, sizeof *diagnostics);
    if (diagnostics) {
        diagnostics->allocator = *allocator;
        diagnostics->arena.allocator = &diagnostics->allocator;
    }
    return diagnostics;
}

void kith_diagnostics_destroy(kith_diagnostics *diagnostics) {
    if (diagnostics) {
        const kith_allocator allocator = diagnostics->allocator;
        kith_arena_release(&diagnostics->arena);
        KITH_VECTOR_RELEASE(&allocator, &diagnostics->entries);
        kith_release(&allocator, diagnostics);
    }
}

void kith_report_no_memory(kith_diagnostics *diagnostics) {
    if (diagnostics) {
        diagnostics->out_of_memory = true;
        diagnostics->last_kept = false;
    }
}

static const char *keep(kith_diagnostics *diagnostics, const char *text) {
    return text && *text ? kith_arena_string(&diagnostics->arena, text, strlen(text)) : "";
}

KITH_PRINTF(2, 0)
static const char *keep_formatted(kith_diagnostics *diagnostics, const char *format,
                                  va_list arguments) {
    kith_text text = {.allocator = &diagnostics->allocator};
    kith_text_format_list(&text, format, arguments);
    const char *kept = text.failed ? NULL : keep(diagnostics, kith_text_string(&text));
    kith_text_release(&text);
    return kept;
}

static bool keep_place(kith_diagnostics *diagnostics, const kith_place *place, kith_place *kept) {
    *kept = place ? *place : no_memory.place;
    kept->file = keep(diagnostics, kept->file);
    kept->path = keep(diagnostics, kept->path);
    kept->text = keep(diagnostics, kept->text);
    return kept->file && kept->path && kept->text;
}

/* `message` is already kept, or NULL if that failed. */
static void add(kith_diagnostics *diagnostics, kith_severity severity, const char *code,
                const kith_place *place, const char *message) {
    entry fresh = {{.severity = severity, .code = code, .message = message},
                   diagnostics->arrivals++};
    diagnostics->errors += severity == KITH_SEVERITY_ERROR;
    diagnostics->last_kept = message && keep_place(diagnostics, place, &fresh.diagnostic.place) &&
                             KITH_PUSH(&diagnostics->allocator, &diagnostics->entries, fresh);
    diagnostics->out_of_memory |= !diagnostics->last_kept;
}

static kith_diagnostic *last(kith_diagnostics *diagnostics) {
    return &diagnostics->entries.items[diagnostics->entries.count - 1].diagnostic;
}

static void add_hint(kith_diagnostics *diagnostics, const char *hint) {
    last(diagnostics)->hint = hint;
    last(diagnostics)->replacement = NULL;
    diagnostics->out_of_memory |= !hint;
}

static void add_replacement(kith_diagnostics *diagnostics, const char *replacement) {
    last(diagnostics)->replacement = keep(diagnostics, replacement);
    diagnostics->out_of_memory |= !last(diagnostics)->replacement;
}

static void add_note(kith_diagnostics *diagnostics, const kith_place *place, const char *message) {
    kith_diagnostic *diagnostic = last(diagnostics);
    const size_t count = diagnostic->note_count;
    kith_note *notes = KITH_ARENA_NEW(&diagnostics->arena, kith_note, count + 1);
    if (!message || !notes || !keep_place(diagnostics, place, &notes[count].place)) {
        diagnostics->out_of_memory = true;
        return;
    }
    for (size_t i = 0; i < count; i++) {
        notes[i] = diagnostic->notes[i];
    }
    notes[count].message = message;
    diagnostic->notes = notes;
    diagnostic->note_count++;
}

void kith_report_list(kith_diagnostics *diagnostics, kith_severity severity, const char *code,
                      const kith_place *place, const char *format, va_list arguments) {
    if (diagnostics) {
        add(diagnostics, severity, code, place, keep_formatted(diagnostics, format, arguments));
    }
}

void kith_report(kith_diagnostics *diagnostics, kith_severity severity, const char *code,
                 const kith_place *place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    kith_report_list(diagnostics, severity, code, place, format, arguments);
    va_end(arguments);
}

void kith_report_hint(kith_diagnostics *diagnostics, const char *format, ...) {
    if (diagnostics && diagnostics->last_kept) {
        va_list arguments;
        va_start(arguments, format);
        add_hint(diagnostics, keep_formatted(diagnostics, format, arguments));
        va_end(arguments);
    }
}

void kith_report_suggestion(kith_diagnostics *diagnostics, const char *suggestion) {
    if (suggestion) {
        kith_report_hint(diagnostics, "did you mean '%s'?", suggestion);
    }
}

void kith_report_renamed(kith_diagnostics *diagnostics, const char *present) {
    kith_report_hint(diagnostics, "it was renamed to '%s'", present);
    if (diagnostics && diagnostics->last_kept) {
        add_replacement(diagnostics, present);
    }
}

void kith_report_note(kith_diagnostics *diagnostics, const kith_place *place, const char *format,
                      ...) {
    if (diagnostics && diagnostics->last_kept) {
        va_list arguments;
        va_start(arguments, format);
        add_note(diagnostics, place, keep_formatted(diagnostics, format, arguments));
        va_end(arguments);
    }
}

void kith_diagnostics_add(kith_diagnostics *diagnostics, const kith_diagnostic *diagnostic) {
    if (!diagnostics || strcmp(diagnostic->code, no_memory.code) == 0) {
        kith_report_no_memory(diagnostics);
        return;
    }
    const kith_diagnostic original = *diagnostic;
    add(diagnostics, original.severity, original.code, &original.place,
        keep(diagnostics, original.message));
    if (!diagnostics->last_kept) {
        return;
    }
    if (original.hint) {
        add_hint(diagnostics, keep(diagnostics, original.hint));
    }
    if (original.replacement) {
        add_replacement(diagnostics, original.replacement);
    }
    for (size_t i = 0; i < original.note_count; i++) {
        add_note(diagnostics, &original.notes[i].place,
                 keep(diagnostics, original.notes[i].message));
    }
}

void kith_diagnostics_append(kith_diagnostics *diagnostics, const kith_diagnostics *more) {
    const size_t count = kith_diagnostics_count(more);
    for (size_t i = 0; i < count; i++) {
        kith_diagnostics_add(diagnostics, kith_diagnostics_at(more, i));
    }
}

kith_status kith_diagnostics_status(const kith_diagnostics *diagnostics) {
    if (!diagnostics || diagnostics->out_of_memory) {
        return KITH_ERROR_MEMORY;
    }
    return diagnostics->errors ? KITH_ERROR_DATA : KITH_OK;
}

static int compare_numbers(size_t left, size_t right) {
    return (left > right) - (left < right);
}

static int compare_places(const entry *left, const entry *right) {
    const kith_place *one = &left->diagnostic.place;
    const kith_place *other = &right->diagnostic.place;
    int order = strcmp(one->file, other->file);
    order = order ? order : compare_numbers(one->line, other->line);
    return order ? order : compare_numbers(one->column, other->column);
}

static int compare_contents(const entry *left, const entry *right) {
    int order = compare_places(left, right);
    order = order ? order : strcmp(left->diagnostic.code, right->diagnostic.code);
    order = order ? order : compare_numbers(left->diagnostic.severity, right->diagnostic.severity);
    return order ? order : strcmp(left->diagnostic.message, right->diagnostic.message);
}

static int then_by_arrival(int order, const entry *left, const entry *right) {
    return order ? order : compare_numbers(left->arrival, right->arrival);
}

static int by_content(const void *left, const void *right) {
    return then_by_arrival(compare_contents(left, right), left, right);
}

static int by_place(const void *left, const void *right) {
    return then_by_arrival(compare_places(left, right), left, right);
}

void kith_diagnostics_finish(kith_diagnostics *diagnostics) {
    if (!diagnostics) {
        return;
    }
    diagnostics->errors = 0;
    diagnostics->last_kept = false;
    if (diagnostics->entries.count == 0) {
        return;
    }
    entry *entries = diagnostics->entries.items;
    qsort(entries, diagnostics->entries.count, sizeof *entries, by_content);
    size_t kept = 0;
    for (size_t i = 0; i < diagnostics->entries.count; i++) {
        if (kept == 0 || compare_contents(&entries[kept - 1], &entries[i]) != 0) {
            diagnostics->errors += entries[i].diagnostic.severity == KITH_SEVERITY_ERROR;
            entries[kept++] = entries[i];
        }
    }
    diagnostics->entries.count = kept;
    qsort(entries, kept, sizeof *entries, by_place);
}

void kith_diagnostics_hand_over(kith_diagnostics *diagnostics, kith_diagnostics **out) {
    if (out) {
        kith_diagnostics_finish(diagnostics);
        *out = diagnostics;
    } else {
        kith_diagnostics_destroy(diagnostics);
    }
}

size_t kith_diagnostics_count(const kith_diagnostics *diagnostics) {
    return diagnostics ? diagnostics->entries.count + diagnostics->out_of_memory : 0;
}

size_t kith_diagnostics_error_count(const kith_diagnostics *diagnostics) {
    return diagnostics ? diagnostics->errors + diagnostics->out_of_memory : 0;
}

const kith_diagnostic *kith_diagnostics_at(const kith_diagnostics *diagnostics, size_t index) {
    if (index >= kith_diagnostics_count(diagnostics)) {
        return NULL;
    }
    return index < diagnostics->entries.count ? &diagnostics->entries.items[index].diagnostic
                                              : &no_memory;
}
