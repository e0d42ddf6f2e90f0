#include "edit/fixes.h"

#include "base/text/utf8.h"

enum {
    MOST_ROUNDS = 2 * KITH_DOCUMENT_MAX_DEPTH /* each brings to light names a level deeper */
};

/* Moves on by code points, as far as the text goes. */
static size_t skip(const char *text, size_t from, size_t count) {
    for (; count && text[from]; count--) {
        while (kith_utf8_continues(text[++from])) {
        }
    }
    return from;
}

bool kith_rewrite_fix(kith_rewrite *rewrite, const kith_diagnostic *diagnostic) {
    const kith_place *place = &diagnostic->place;
    kith_draft *draft = diagnostic->replacement ? kith_rewrite_file(rewrite, place->file) : NULL;
    kith_written *scalar = draft ? kith_draft_find(draft, place) : NULL;
    /* An alias may use an anchored name as plain text, and a key may be there under both names. */
    if (!scalar || !scalar->text || scalar->alias || scalar->replaced ||
        (kith_written_is_key(scalar) &&
         kith_written_find(scalar->parent, diagnostic->replacement))) {
        return false;
    }
    /* The place is the whole scalar, or a part of one that is written just as it reads. */
    const kith_place whole = kith_draft_place(draft, scalar, NULL);
    const uint32_t quote = scalar->kind == KITH_NODE_STRING;
    size_t start = 0;
    size_t end = strlen(scalar->text);
    if (place->column != whole.column || place->length != whole.length) {
        if (place->column < whole.column + quote || scalar->was->span != end + 2 * (size_t)quote) {
            return false;
        }
        start = skip(scalar->text, 0, place->column - whole.column - quote);
        end = skip(scalar->text, start, place->length);
    }
    return kith_draft_rename(draft, scalar, start, end - start, diagnostic->replacement, SIZE_MAX);
}

/* Returns how many it fixed. */
static size_t fix_each(kith_rewrite *rewrite, kith_diagnostics *found, kith_fix_choice choice) {
    kith_diagnostics *kept = kith_diagnostics_create(rewrite->allocator);
    if (kept) {
        choice.keep(found, kept, choice.context);
    }
    size_t count = 0;
    for (size_t i = 0; i < kith_diagnostics_count(kept); i++) {
        count += kith_rewrite_fix(rewrite, kith_diagnostics_at(kept, i));
    }
    if (kith_diagnostics_status(kept) == KITH_ERROR_MEMORY) {
        (void)kith_rewrite_no_memory(rewrite);
    }
    kith_diagnostics_destroy(kept);
    return count;
}

kith_status kith_rewrite_fix_all(kith_rewrite *rewrite, kith_diagnostics *found,
                                 kith_fix_choice choice, size_t *fixed,
                                 kith_diagnostics *remaining) {
    kith_diagnostics *latest = NULL;
    *fixed = 0;
    for (size_t round = 0; round < MOST_ROUNDS && rewrite->status == KITH_OK; round++) {
        const size_t count = fix_each(rewrite, found, choice);
        if (!count) {
            break;
        }
        *fixed += count;
        kith_diagnostics_destroy(latest);
        found = latest = kith_diagnostics_create(rewrite->allocator);
        if (kith_rewrite_stage(rewrite, latest) != KITH_ERROR_MEMORY && latest) {
            kith_diagnostics_finish(latest);
        }
    }
    if (rewrite->status == KITH_OK) {
        choice.keep(found, remaining, choice.context);
    }
    kith_diagnostics_destroy(latest);
    if (*fixed) {
        kith_diagnostics *unheard = kith_diagnostics_create(rewrite->allocator);
        (void)kith_rewrite_unstage(rewrite, unheard);
        kith_diagnostics_destroy(unheard);
    }
    return kith_rewrite_settle(rewrite);
}
