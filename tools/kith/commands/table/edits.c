#include "commands/table/edits.h"

#include "edit/typed.h"
#include "registry/reflect/values.h"
#include "registry/revision.h"
#include "registry/store.h"

/* Makes the edits in a rewrite that is to be thrown away, but for those from some depth on that
 * make an element or a case. End the trial whatever the result. */
static void begin_trial(kith_rewrite *trial, kith_rewrite *rewrite, const kith_cli_edits *edits,
                        size_t depth) {
    kith_rewrite_begin(trial, rewrite->project, kith_diagnostics_create(rewrite->allocator));
    for (size_t i = 0; trial->diagnostics && i < edits->count; i++) {
        const kith_cli_edit *edit = &edits->items[i];
        if (!edit->waits && !(edit->makes && edit->depth >= depth)) {
            (void)kith_rewrite_set(trial, &edit->setting, NULL);
        }
    }
    if (!trial->diagnostics || kith_rewrite_check(trial) == KITH_ERROR_MEMORY) {
        (void)kith_rewrite_no_memory(rewrite);
    }
}

static void end_trial(kith_rewrite *trial) {
    kith_rewrite_release(trial);
    kith_diagnostics_destroy(trial->diagnostics);
}

/* A child also inherits through each entity above it. */
static size_t depth_of(const kith_entity_static_data *entity) {
    if (!entity->child_name) {
        return entity->ancestor_count;
    }
    const size_t length = (size_t)(entity->child_name - entity->name) - 1;
    const kith_static_id parent = kith_stored_id(entity->registry, NULL, entity->name, length);
    return entity->ancestor_count + depth_of(kith_installed_data(entity->registry, parent));
}

/* The least depth beyond this one at which an edit makes something; SIZE_MAX if there is none. */
static size_t next_depth(const kith_cli_edits *edits, size_t after) {
    size_t next = SIZE_MAX;
    for (size_t i = 0; i < edits->count; i++) {
        const kith_cli_edit *edit = &edits->items[i];
        next = edit->makes && edit->depth > after && edit->depth < next ? edit->depth : next;
    }
    return next;
}

/* Tells each edit that would make an element or a case what its bases' edits make already. */
static void find_inherited(kith_rewrite *rewrite, kith_cli_edits *edits) {
    size_t depth = SIZE_MAX;
    for (size_t i = 0; i < edits->count; i++) {
        kith_cli_edit *edit = &edits->items[i];
        edit->depth = depth_of(edit->setting.entity);
        edit->makes = kith_path_needs_making(&edit->placement.path, edit->setting.entity);
        depth = edit->depth < depth ? edit->depth : depth;
    }
    while (rewrite->status == KITH_OK && (depth = next_depth(edits, depth)) != SIZE_MAX) {
        kith_rewrite trial;
        begin_trial(&trial, rewrite, edits, depth);
        for (size_t i = 0; i < edits->count; i++) {
            kith_cli_edit *edit = &edits->items[i];
            if (edit->makes && edit->depth == depth) {
                edit->setting.amid = kith_rewrite_outcome(&trial, edit->setting.entity);
            }
        }
        end_trial(&trial);
    }
}

/* A mapping merges with what is inherited; all else takes its place. */
static bool merges(const kith_setting *setting) {
    return !setting->replaces_maps && setting->value[0] == '{' &&
           !kith_is_typed_bare(kith_data_path_type(setting->path));
}

/* Whether a map in the value has an entry that the node leaves out. */
static bool has_more(kith_value value, const kith_node *node) {
    value = kith_unwrapped(value);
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
    if (status == KITH_ERROR_MEMORY) {
        (void)kith_rewrite_no_memory(rewrite);
    }
    setting->replaces_maps = status == KITH_OK && has_more(outcome, &node);
    return setting->replaces_maps;
}

static kith_value outcome_of(const kith_rewrite *trial, const kith_setting *setting) {
    return kith_data_path_follow(setting->path, kith_rewrite_outcome(trial, setting->entity));
}

static bool waits_in_vain(const kith_rewrite *trial, const kith_cli_edit *edit) {
    if (!edit->waits) {
        return false;
    }
    const kith_value present = kith_data_path_follow(edit->setting.path, edit->setting.entity);
    const kith_value outcome = outcome_of(trial, &edit->setting);
    return !outcome.type || !kith_values_equal(present.type, present.data, outcome.data);
}

/* Whether the edit has to be made otherwise than in the trial, as it now will be. One that waits
 * deeper than `depth` goes on waiting, since its base's edit may yet hold it in place. */
static bool correct(kith_rewrite *rewrite, const kith_rewrite *trial, kith_cli_edit *edit,
                    size_t depth) {
    kith_setting *setting = &edit->setting;
    if (!edit->waits) {
        return trial->status == KITH_OK && merges(setting) &&
               shut_out_entries(rewrite, setting, outcome_of(trial, setting));
    }
    /* A fault may be that this value followed its base out of bounds. */
    edit->waits = trial->status == KITH_OK && (edit->depth > depth || !waits_in_vain(trial, edit));
    return !edit->waits;
}

/* Tries the edits, and says whether any had to be corrected. */
static bool rehearse(kith_rewrite *rewrite, kith_cli_edits *edits) {
    kith_rewrite trial;
    begin_trial(&trial, rewrite, edits, SIZE_MAX);
    size_t depth = SIZE_MAX;
    for (size_t i = 0; trial.status == KITH_OK && i < edits->count; i++) {
        const kith_cli_edit *edit = &edits->items[i];
        depth = edit->depth < depth && waits_in_vain(&trial, edit) ? edit->depth : depth;
    }
    bool corrected = false;
    for (size_t i = 0; i < edits->count; i++) {
        corrected |= correct(rewrite, &trial, &edits->items[i], depth);
    }
    end_trial(&trial);
    return corrected;
}

static void make_edit(kith_rewrite *rewrite, kith_cli_sheet *sheet, kith_cli_edit *edit) {
    const size_t reported = kith_diagnostics_count(rewrite->diagnostics);
    if (kith_rewrite_set(rewrite, &edit->setting, &edit->placement) != KITH_OK &&
        kith_diagnostics_count(rewrite->diagnostics) > reported) {
        kith_source_line line;
        const kith_place place =
            kith_document_place_at(&sheet->document, edit->row->offset, edit->row->span, &line);
        kith_report_note(rewrite->diagnostics, &place, "for %s in this row",
                         edit->setting.path->text);
    }
}

static bool sets_key(const kith_cli_edit *edit) {
    const kith_data_path *path = &edit->placement.path;
    return !edit->waits && path->count > 1 &&
           kith_data_path_leads_to_key(path, &path->steps[path->count - 2]);
}

/* A cell must be what an export would then give. Only a row that changes a key goes by the
 * positions that its elements had, since their names are gone. */
static void check_row(kith_rewrite *rewrite, kith_cli_sheet *sheet, const kith_cli_edit *first,
                      const kith_cli_edit *end) {
    bool rekeys = false;
    for (const kith_cli_edit *edit = first; edit < end; edit++) {
        rekeys |= sets_key(edit);
    }
    for (const kith_cli_edit *edit = first; edit < end; edit++) {
        kith_placement placement = edit->placement;
        placement.path = rekeys ? placement.path : *edit->setting.path;
        kith_value outcome = {0};
        if (!edit->waits && !kith_setting_holds(rewrite, &edit->setting, &placement, &outcome)) {
            kith_source_line line;
            const kith_place place =
                kith_document_place_at(&sheet->document, edit->row->offset, edit->row->span, &line);
            (void)kith_setting_refuse(rewrite, &edit->setting, &place, outcome,
                                      "another cell, or something in the files, has the last word");
            kith_report_hint(rewrite->diagnostics,
                             "if a base's key or case changes too, import that first");
        }
    }
}

static void check_rows(kith_rewrite *rewrite, kith_cli_sheet *sheet, const kith_cli_edits *edits) {
    for (size_t first = 0, end = 0; first < edits->count; first = end) {
        while (end < edits->count && edits->items[end].row == edits->items[first].row) {
            end++;
        }
        check_row(rewrite, sheet, edits->items + first, edits->items + end);
    }
}

kith_status kith_cli_make_edits(kith_rewrite *rewrite, kith_cli_sheet *sheet,
                                kith_cli_edits *edits) {
    find_inherited(rewrite, edits);
    bool unsure = false;
    for (size_t i = 0; edits->count > 1 && i < edits->count; i++) {
        unsure |= edits->items[i].waits || merges(&edits->items[i].setting);
    }
    /* It ends, since no edit is corrected more than twice. */
    while (unsure && rewrite->status == KITH_OK) {
        unsure = rehearse(rewrite, edits);
    }
    for (size_t i = 0; i < edits->count; i++) {
        if (!edits->items[i].waits) {
            make_edit(rewrite, sheet, &edits->items[i]);
        }
    }
    if (kith_rewrite_check(rewrite) == KITH_OK) {
        check_rows(rewrite, sheet, edits);
    }
    return rewrite->status;
}
