#include "loader/compile/constants.h"

#include "base/text/suggest.h"
#include "loader/compile/fingerprint.h"
#include "loader/read/ambiguous.h"
#include "loader/read/keys.h"
#include "loader/read/names.h"
#include "loader/source/files.h"
#include "loader/source/parse.h"
#include "loader/source/unparsed.h"

typedef struct collecting {
    kith_reading reading; /* first, so that it leads to the rest */
    kith_constant **end;  /* of the file's list */
} collecting;

bool kith_is_constants_item(const kith_node *item) {
    if (item->kind != KITH_NODE_MAPPING || kith_node_find(item, "id") ||
        kith_node_find(item, "patch")) {
        return false;
    }
    kith_suggestion suggestion = {.typed = item->count == 1 ? kith_node_key(item, 0)->text : ""};
    kith_suggest(&suggestion, "constants");
    return suggestion.best || kith_node_find(item, "constants");
}

/* The source does not show these where the constant is used. */
static void warn_of_scalar(kith_reading *reading, const kith_node *node) {
    kith_warn_of_scalar(reading, node);
    double number = 0;
    if (kith_ambiguity_of(reading->file->document.source, node) == KITH_AMBIGUITY_CUT &&
        kith_parse_f64(node->text, node->length, &number) != KITH_NUMBER_OK) {
        kith_warn_of_text(reading, node);
    }
}

static void keep_node(kith_reading *reading, kith_constant *constant, const kith_node *from,
                      kith_node *to) {
    *to = *from;
    constant->weight++;
    if (kith_node_is_scalar(from)) {
        to->text =
            kith_project_copy(reading->project, reading->arena, from->text, from->length + 1);
        constant->weight +=
            from->length / (KITH_DOCUMENT_MAX_BYTES / KITH_DOCUMENT_MAX_ALIAS_NODES);
        warn_of_scalar(reading, from);
        return;
    }
    kith_node *children =
        KITH_NEW(reading->project, reading->arena, kith_node, kith_node_child_count(from));
    for (size_t i = 0; children && i < kith_node_child_count(from); i++) {
        const kith_node *child = &from->children[i];
        if (from->kind == KITH_NODE_MAPPING && i % 2 == 0 && child->text[0] == '$') {
            kith_read_error(reading, "unknown-key", child,
                            "a constant is a plain value, so it cannot hold '%s'", child->text);
            kith_report_hint(reading->diagnostics, "write that where the constant is used");
            constant->faulty = true;
        }
        keep_node(reading, constant, child, &children[i]);
    }
    to->children = children;
}

static void collect_constant(collecting *self, const kith_node *name) {
    kith_reading *reading = &self->reading;
    kith_constant *constant = KITH_NEW(reading->project, reading->arena, kith_constant, 1);
    if (!constant) {
        return;
    }
    constant->file = reading->file;
    constant->fingerprint = kith_fingerprint(&reading->file->document, name + 1) | 1;
    constant->faulty = !kith_read_key_name(reading, name, "a constant's name") ||
                       kith_read_error_empty(reading, name, name + 1);
    constant->name = *name;
    constant->name.text =
        kith_project_copy(reading->project, reading->arena, name->text, name->length + 1);
    keep_node(reading, constant, name + 1, &constant->value);
    *self->end = constant;
    self->end = &constant->next;
}

static void collect_item(kith_reading *reading, const kith_node *item) {
    static const char *const names[] = {"constants", "doc"};
    if (!kith_is_constants_item(item)) {
        return;
    }
    const kith_node *values[2];
    reading->root = item;
    /* An unknown key may be a constant that lost its indentation. */
    reading->file->hides_constants |=
        !kith_read_keys(reading, item, (kith_keys){"an item of constants", names, 2}, values);
    (void)kith_read_doc(reading, values[1]);
    if (!values[0] || kith_node_is_nothing(values[0])) {
        return;
    }
    if (!kith_read_mapping(reading, values[0], "constants")) {
        kith_report_hint(reading->diagnostics, "write each as 'name: value', without a dash");
        reading->file->hides_constants = true;
        return;
    }
    for (size_t i = 0; i < values[0]->count; i++) {
        collect_constant((collecting *)reading, kith_node_key(values[0], i));
    }
}

void kith_collect_constants(kith_project *project, kith_project_file *file) {
    kith_project_forget_constants(file);
    collecting self = {.reading = {.project = project,
                                   .file = file,
                                   .diagnostics = file->diagnostics,
                                   .arena = &file->constants_arena},
                       .end = &file->constants};
    kith_visit_items(&self.reading, collect_item);
}

static void put_in_force(kith_project *project, kith_constant *constant) {
    kith_constants *constants = &project->constants;
    if (!kith_check_memory(project, KITH_RESERVE(project->allocator, &constants->list, 1))) {
        return;
    }
    const uint32_t number = kith_project_add_key(project, &constants->names, constant->name.text,
                                                 constant->name.length);
    if (number > constants->list.count) {
        constants->list.items[constants->list.count++] = NULL;
    }
    if (number) {
        constant->replaces = constants->list.items[number - 1];
        constants->list.items[number - 1] = constant;
    }
}

void kith_index_constants(kith_project *project) {
    bool used = false;
    bool hidden = false;
    for (size_t i = 0; i < project->files.count && !project->out_of_memory; i++) {
        const kith_project_file *file = project->files.items[i];
        used |= file->waits || file->uses_constants;
        hidden |= file->hides_constants;
        for (kith_constant *at = file->constants; at && !project->out_of_memory; at = at->next) {
            put_in_force(project, at);
        }
    }
    if (used && !project->out_of_memory) {
        kith_words_gather_with(project, "constants", &project->constants.unsure);
    }
    project->constants.unsure.incomplete |= hidden;
    project->constants.ready = true;
}

static kith_place place_of(kith_project *project, const kith_constant *constant) {
    return kith_file_place(project, constant->file,
                           (kith_spot){constant->name.offset, constant->name.span},
                           &project->source_line);
}

static void check_constant(kith_project *project, const kith_constant *later,
                           kith_diagnostics *diagnostics) {
    const kith_constant *earlier = later->replaces;
    const bool twice = earlier->file->layer == later->file->layer;
    /* A mod may replace a constant that another mod brought in. */
    if (!twice && !(earlier->replaces && earlier->file->mod && later->file->mod)) {
        return;
    }
    kith_place place = place_of(project, later);
    if (twice) {
        kith_report(diagnostics, KITH_SEVERITY_ERROR, "duplicate-id", &place,
                    "the constant '%s' is declared twice", later->name.text);
    } else {
        kith_report(diagnostics, KITH_SEVERITY_WARNING, "mod-conflict", &place,
                    "the mods '%s' and '%s' both replace the constant '%s'; the later, '%s', wins",
                    earlier->file->mod, later->file->mod, later->name.text, later->file->mod);
    }
    place = place_of(project, earlier);
    kith_report_note(diagnostics, &place, "%s",
                     twice ? "first declared here" : "the earlier mod replaces it here");
}

void kith_check_constants(kith_project *project, kith_diagnostics *diagnostics) {
    for (size_t i = 0; i < project->constants.list.count; i++) {
        for (const kith_constant *at = project->constants.list.items[i]; at->replaces;
             at = at->replaces) {
            check_constant(project, at, diagnostics);
        }
    }
}
