#include "loader/read/constants.h"

#include "loader/read/errors.h"
#include "loader/read/occurrences.h"
#include "loader/source/parse.h"

enum {
    MOST_OPEN = 4 /* uses that are expanded before the first of them is read */
};

/* The copy shares the constant's text. */
static bool copy_to_use(kith_project *project, const kith_node *from, const kith_node *use,
                        kith_node *to) {
    *to = *from;
    to->offset = use->offset;
    to->span = use->span;
    if (kith_node_is_scalar(from)) {
        return true;
    }
    kith_node *children = KITH_SCRATCH(project, kith_node, kith_node_child_count(from));
    bool good = children != NULL;
    for (size_t i = 0; good && i < kith_node_child_count(from); i++) {
        good = copy_to_use(project, &from->children[i], use, &children[i]);
    }
    to->children = children;
    return good;
}

static void report_unknown(kith_reading *reading, const kith_node *name) {
    kith_project *project = reading->project;
    kith_constants *constants = &project->constants;
    if (!constants->ready || kith_constant_named(constants, name->text) ||
        kith_words_contain(&constants->unsure, name->text)) {
        reading->mistakes++;
        return;
    }
    kith_read_error(reading, "unknown-value", name, "there is no constant '%s'", name->text);
    if (constants->list.count == 0) {
        kith_report_hint(reading->diagnostics,
                         "declare it in a data file, as in 'constants: {%s: 1}'", name->text);
    }
    for (size_t i = constants->speller.names.count; i < constants->list.count; i++) {
        (void)KITH_APPEND(project, &constants->speller.names, constants->list.items[i]->name.text);
    }
    kith_hint_name(reading, &constants->speller, name->text);
}

static bool has_room(kith_reading *reading, const kith_node *use, const kith_constant *constant) {
    const bool had_room = reading->added_nodes <= KITH_DOCUMENT_MAX_ALIAS_NODES;
    reading->added_nodes += had_room ? constant->weight - 1 : 0;
    if (reading->added_nodes <= KITH_DOCUMENT_MAX_ALIAS_NODES) {
        return true;
    }
    if (had_room) {
        kith_read_error(reading, "limit", use, "constants may add at most %d nodes to a file",
                        KITH_DOCUMENT_MAX_ALIAS_NODES);
    } else {
        reading->mistakes++;
    }
    return false;
}

static bool names_one(kith_reading *reading, const kith_node *name) {
    if (reading->file->role != KITH_ROLE_DATA) {
        kith_read_error(reading, "unknown-key", name - 1, "a schema cannot use a constant");
        kith_report_hint(reading->diagnostics, "write the value, or set it in a base definition");
        return false;
    }
    if (!kith_node_is_text(name) && !kith_read_error_empty(reading, name - 1, name)) {
        kith_read_error_type(reading, name, "$const", "the name of a constant");
    }
    return kith_node_is_text(name);
}

const kith_node *kith_expand_constant(kith_reading *reading, const kith_node *use) {
    kith_project *project = reading->project;
    const kith_node *name = kith_node_value(use, 0);
    if (!names_one(reading, name)) {
        return NULL;
    }
    kith_note_name(reading, (kith_name_use){KITH_NAME_CONSTANT, KITH_NAME_USES, NULL}, name);
    const kith_constant *constant = kith_constant_sound(&project->constants, name->text);
    if (!constant) {
        report_unknown(reading, name);
    }
    const kith_constant_use record = {
        kith_project_copy(project, reading->arena, name->text, name->length + 1),
        constant ? constant->fingerprint : 0, kith_spot_of(reading, use), reading->item->constants};
    const kith_constant_use *kept =
        kith_project_copy(project, reading->arena, &record, sizeof record);
    kith_node *copy = KITH_SCRATCH(project, kith_node, 1);
    if (project->out_of_memory) {
        return NULL;
    }
    reading->item->constants = kept;
    return constant && has_room(reading, use, constant) &&
                   copy_to_use(project, &constant->value, use, copy)
               ? copy
               : NULL;
}

const kith_node *kith_read_operand(kith_reading *reading, const kith_node *value) {
    return !value || kith_read_error_empty(reading, value - 1, value)
               ? NULL
               : kith_read_constant(reading, value);
}

const kith_constant_use *kith_constant_use_of(const kith_reading *reading, const kith_node *node) {
    const kith_constant_use *use = reading->item ? reading->item->constants : NULL;
    for (size_t i = 0; use && i < MOST_OPEN; i++, use = use->next) {
        if (kith_spots_equal(use->spot, kith_spot_of(reading, node))) {
            return use;
        }
    }
    return NULL;
}

void kith_note_constant(kith_project *project, const char *name, kith_diagnostics *diagnostics) {
    const kith_constant *constant = kith_constant_named(&project->constants, name);
    if (constant) {
        const kith_spot spot = {constant->name.offset, constant->name.span};
        const kith_place place =
            kith_file_place(project, constant->file, spot, &project->source_line);
        kith_report_note(diagnostics, &place, "the constant '%s' is declared here", name);
    }
}

void kith_note_constants(kith_project *project, kith_site site, bool within,
                         kith_diagnostics *diagnostics) {
    size_t noted = 0;
    for (const kith_constant_use *use = site.item->constants; use && noted < MOST_OPEN;
         use = use->next) {
        if (within ? kith_spot_within(use->spot, site.spot)
                   : kith_spots_equal(use->spot, site.spot)) {
            kith_note_constant(project, use->name, diagnostics);
            noted++;
        }
    }
}

bool kith_site_is_constant(kith_site site) {
    const kith_constant_use *use = site.item->constants;
    while (use && !kith_spots_equal(use->spot, site.spot)) {
        use = use->next;
    }
    return use != NULL;
}
