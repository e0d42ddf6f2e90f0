#include "loader/read/names.h"

#include "base/text/utf8.h"
#include "loader/read/ambiguous.h"
#include "loader/read/constants.h"
#include "loader/read/errors.h"
#include "loader/read/occurrences.h"
#include "loader/read/punctuation.h"

bool kith_read_key_name(kith_reading *reading, const kith_node *key, const char *subject) {
    const char *problem = kith_name_problem(key->text, key->length);
    if (problem) {
        kith_read_error(reading, "bad-name", key, "%s cannot be %s: it %s",
                        kith_node_phrase(key).text, subject, problem);
        (void)kith_hint_value_punctuation(reading, key);
    } else {
        kith_warn_of_scalar(reading, key);
        kith_warn_of_text(reading, key);
    }
    return !problem;
}

bool kith_read_name(kith_reading *reading, const kith_node *node, const char *subject) {
    if (kith_node_is_text(node)) {
        return kith_read_key_name(reading, node, subject);
    }
    kith_read_error(reading, "wrong-type", node, "expected %s, not %s", subject,
                    kith_node_phrase(node).text);
    if (kith_node_is_scalar(node) && node->kind != KITH_NODE_EMPTY) {
        kith_report_hint(reading->diagnostics, "put it in quotes to use it as a name");
    }
    return false;
}

const char *kith_read_doc(kith_reading *reading, const kith_node *node) {
    if (!node || kith_node_is_nothing(node)) {
        return NULL;
    }
    if (!kith_node_is_text(node)) {
        kith_read_error_type(reading, node, "doc", "text");
        return NULL;
    }
    return kith_project_string(reading->project, node->text, node->length);
}

static bool read_child_id(kith_reading *reading, const kith_node *node) {
    size_t length = strcspn(node->text, "/");
    const char *problem = kith_name_problem(node->text, length);
    for (const char *at = node->text + length; *at && !problem; at += 1 + length) {
        length = strcspn(at + 1, "/");
        problem = kith_child_name_problem(at + 1, length);
    }
    if (problem) {
        kith_read_error(reading, "bad-name", node, "%s cannot be a former id: a name in it %s",
                        kith_node_phrase(node).text, problem);
        kith_report_hint(reading->diagnostics,
                         "a child's whole id starts at its definition, as in 'camp/tent/chest'");
    }
    return !problem;
}

static bool is_child_id(const kith_node *node) {
    return kith_node_is_text(node) && strchr(node->text, '/');
}

/* Takes children's ids only if given room for the spots. */
static kith_names read_former_names(kith_reading *reading, kith_nodes nodes, kith_spot *spots) {
    if (nodes.count == 0) {
        return (kith_names){0};
    }
    kith_project *project = reading->project;
    const char **items = KITH_SCRATCH(project, const char *, nodes.count);
    kith_names names = {items, 0};
    for (size_t i = 0; items && i < nodes.count; i++) {
        const kith_node *node = &nodes.items[i];
        if (spots) {
            spots[names.count] = kith_spot_of(reading, node);
        }
        if (spots && is_child_id(node) ? read_child_id(reading, node)
                                       : kith_read_name(reading, node, "a former name")) {
            items[names.count++] = node->text;
        }
    }
    return kith_check_memory(project, kith_store_names(project->registry, names, &names))
               ? names
               : (kith_names){0};
}

kith_names kith_read_formerly(kith_reading *reading, const kith_node *node) {
    return read_former_names(reading, kith_one_or_many(node), NULL);
}

void kith_read_former_ids(kith_reading *reading, const kith_node *node, kith_body *body) {
    const kith_nodes nodes = kith_one_or_many(node);
    kith_spot *spots = NULL;
    for (size_t i = 0; i < nodes.count && !spots; i++) {
        if (is_child_id(&nodes.items[i])) {
            spots = KITH_NEW(reading->project, reading->arena, kith_spot, nodes.count);
        }
    }
    body->formerly = read_former_names(reading, nodes, spots);
    if (spots) {
        const kith_former_source source = {reading->item, spots, reading->depth};
        body->former_source =
            kith_project_copy(reading->project, reading->arena, &source, sizeof source);
    }
}

const char *kith_read_path(kith_reading *reading, const kith_node *node) {
    if (node->length == 0 || node->text[0] == '/' || node->text[0] == '$') {
        kith_read_error(reading, "wrong-type", node, "%s is no path to an entity",
                        kith_node_phrase(node).text);
        kith_report_hint(reading->diagnostics,
                         "a path leads from this entity: '.', '..', 'gun' or '../gun'");
        return NULL;
    }
    kith_note_path(reading, node);
    char *joined = kith_scratch_path(reading->project, "", node->text);
    const char *path = joined ? kith_path_shorten(joined, reading->holders, reading->depth) : NULL;
    return path ? kith_project_string(reading->project, path, strlen(path)) : NULL;
}

kith_use *kith_read_use(kith_reading *reading, const kith_node *node, kith_use_kind kind,
                        const kith_type *record_type_or_null) {
    const char *record_type = record_type_or_null ? record_type_or_null->name : NULL;
    static const kith_name_role roles[] = {
        [KITH_USE_DECLARES] = KITH_NAME_DECLARES, [KITH_USE_PATCHES] = KITH_NAME_PATCHES,
        [KITH_USE_EXTENDS] = KITH_NAME_EXTENDS,   [KITH_USE_CHILD_EXTENDS] = KITH_NAME_EXTENDS,
        [KITH_USE_REFERS] = KITH_NAME_USES,       [KITH_USE_FORMERLY] = KITH_NAME_FORMERLY};
    kith_definition *target = NULL;
    if (kind != KITH_USE_ASSET) {
        const bool declares = kind == KITH_USE_DECLARES || kind == KITH_USE_FORMERLY;
        /* Any other text that is no name is reported as unknown, with a better hint. */
        if ((declares || !kith_node_is_text(node)) && !kith_read_name(reading, node, "an id")) {
            return NULL;
        }
        if (!record_type && memchr(node->text, '/', node->length)) {
            kith_read_error(reading, "unknown-definition", node, "there is no definition '%s'",
                            node->text);
            kith_report_hint(reading->diagnostics, "a child's id cannot be used here: %s",
                             kind == KITH_USE_PATCHES
                                 ? "patch its root, and name the child under 'children'"
                                 : "make it a definition of its own");
            return NULL;
        }
        target = kith_definition_named(reading->project, record_type, node->text, node->length);
        if (!target) {
            return NULL;
        }
        kith_note_name(reading,
                       (kith_name_use){record_type ? KITH_NAME_RECORD : KITH_NAME_DEFINITION,
                                       roles[kind], target->record_type},
                       node);
    }
    kith_use *use = KITH_NEW(reading->project, reading->arena, kith_use, 1);
    if (use) {
        *use = (kith_use){.item = reading->item,
                          .target = target,
                          .next = reading->item->uses,
                          .spot = kith_spot_of(reading, node),
                          .kind = kind,
                          .from_constant =
                              reading->item->constants && kith_constant_use_of(reading, node)};
        reading->item->uses = use;
    }
    return use;
}

kith_use *kith_read_reference(kith_reading *reading, const kith_node *node, const kith_type *type,
                              const kith_type_field *field_or_null) {
    const bool record = type->kind == KITH_KIND_RECORD;
    kith_use *use = kith_read_use(reading, node, KITH_USE_REFERS, record ? type : NULL);
    if (use && field_or_null && !record) {
        use->has = &field_or_null->has;
        use->takes_abstract = field_or_null->abstract;
    }
    return use;
}
