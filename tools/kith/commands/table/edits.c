#include "commands/table/edits.h"

#include "edit/typed.h"
#include "registry/reflect/values.h"

static void set_all(kith_rewrite *rewrite, const kith_cli_edits *edits) {
    for (size_t i = 0; i < edits->count; i++) {
        if (!edits->items[i].waits) {
            (void)kith_rewrite_set(rewrite, &edits->items[i].setting, NULL);
        }
    }
}

/* A mapping merges with what is inherited; all else takes its place. */
static bool merges(const kith_setting *setting) {
    return setting->value[0] == '{' && !kith_is_typed_bare(kith_data_path_type(setting->path));
}

/* Whether a map in the value has an entry that the node leaves out. */
static bool has_more(kith_value value, const kith_node *node) {
    value = kith_value_kind(value) == KITH_KIND_OPTIONAL ? kith_value_at(value, 0) : value;
    if (node->kind != KITH_NODE_MAPPING || kith_is_operator_node(node)) {
        return false;
    }
    bool more = kith_value_kind(value) == KITH_KIND_MAP && kith_value_count(value) > node->count;
    for (size_t i = 0; !more && i < node->count; i++) {
        more = has_more(kith_value_field(value, kith_node_key(node, i)->text),
                        kith_node_value(node, i));
    }
    return more;
}

/* Has a mapping replace what it inherits, if it would gain entries. Says whether it does now. */
static bool shut_out_entries(kith_rewrite *rewrite, kith_setting *setting, kith_value outcome) {
    kith_node node;
    const kith_status status =
        kith_read_typed(&rewrite->arena, kith_data_path_type(setting->path), setting->value, &node);
    if (status == KITH_OK && !has_more(outcome, &node)) {
        return false;
    }
    kith_text text = {.allocator = rewrite->allocator};
    kith_text_format(&text, "{$replace: %s\n}", setting->value);
    const char *value = status != KITH_OK || text.failed
                            ? NULL
                            : kith_arena_string(&rewrite->arena, text.bytes, text.length);
    kith_text_release(&text);
    if (!value) {
        (void)kith_rewrite_no_memory(rewrite);
        return false;
    }
    setting->value = value;
    return true;
}

/* Whether the edit has to be made otherwise than in the trial, as it now will be. */
static bool correct(kith_rewrite *rewrite, const kith_rewrite *trial, kith_cli_edit *edit) {
    kith_setting *setting = &edit->setting;
    if (trial->status != KITH_OK) {
        /* The fault may be that this value followed its base out of bounds. */
        const bool waited = edit->waits;
        edit->waits = false;
        return waited;
    }
    if (!edit->waits && !merges(setting)) {
        return false;
    }
    const kith_value present = kith_data_path_follow(setting->path, setting->entity);
    const kith_value outcome =
        kith_data_path_follow(setting->path, kith_rewrite_outcome(trial, setting->entity));
    if (!edit->waits) {
        return shut_out_entries(rewrite, setting, outcome);
    }
    edit->waits = outcome.type && kith_values_equal(present.type, present.data, outcome.data);
    return !edit->waits;
}

/* Makes the edits in a rewrite that is thrown away, and says whether any had to be corrected. */
static bool rehearse(kith_rewrite *rewrite, kith_cli_edits *edits) {
    kith_diagnostics *unheard = kith_diagnostics_create(rewrite->allocator);
    if (!unheard) {
        (void)kith_rewrite_no_memory(rewrite);
        return false;
    }
    kith_rewrite trial;
    kith_rewrite_begin(&trial, rewrite->project, unheard);
    set_all(&trial, edits);
    if (kith_rewrite_check(&trial) == KITH_ERROR_MEMORY) {
        (void)kith_rewrite_no_memory(rewrite);
    }
    bool corrected = false;
    for (size_t i = 0; i < edits->count; i++) {
        corrected |= correct(rewrite, &trial, &edits->items[i]);
    }
    kith_rewrite_release(&trial);
    kith_diagnostics_destroy(unheard);
    return corrected;
}

void kith_cli_make_edits(kith_rewrite *rewrite, kith_cli_edits *edits) {
    bool unsure = false;
    for (size_t i = 0; edits->count > 1 && i < edits->count; i++) {
        unsure |= edits->items[i].waits || merges(&edits->items[i].setting);
    }
    /* It ends, since no edit is corrected more than twice. */
    while (unsure && rewrite->status == KITH_OK) {
        unsure = rehearse(rewrite, edits);
    }
    set_all(rewrite, edits);
}
