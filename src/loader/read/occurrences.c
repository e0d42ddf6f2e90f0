#include "loader/read/occurrences.h"

#include "loader/read/constants.h"

/* The id of the entity being read, followed by a path. NULL if there is no such entity. */
static const char *entity_id(kith_reading *reading, const char *path, size_t length) {
    kith_project *project = reading->project;
    if (!reading->item->definition) {
        return NULL;
    }
    kith_text *id = &project->text;
    kith_text_truncate(id, 0);
    kith_text_add(id, reading->item->definition->name);
    for (size_t i = 0; i < reading->depth; i++) {
        kith_text_format(id, "/%s", reading->holders[i]);
    }
    kith_text_format(id, "/%.*s", (int)length, path);
    const char *joined = id->failed ? NULL : kith_path_join(reading->arena, "", id->bytes);
    return kith_check_memory(project, joined) ? joined : NULL;
}

/* The node of a constant's value that a copy was made from, which has the same text. */
static const kith_node *original_of(const kith_node *within, const kith_node *copy) {
    if (kith_node_is_scalar(within)) {
        return within->text == copy->text ? within : NULL;
    }
    const kith_node *found = NULL;
    for (size_t i = 0; !found && i < kith_node_child_count(within); i++) {
        found = original_of(&within->children[i], copy);
    }
    return found;
}

static void move_to_constant(kith_reading *reading, const kith_node *node, kith_name_site *site) {
    const kith_constant_use *use = kith_constant_use_of(reading, node);
    const kith_constant *constant =
        use ? kith_constant_named(&reading->project->constants, use->name) : NULL;
    const kith_node *original = constant ? original_of(&constant->value, node) : NULL;
    if (original) {
        site->constant = use->name;
        site->occurrence.offset = original->offset - constant->value.offset;
        site->occurrence.span = original->span;
    }
}

void kith_note_name_within(kith_reading *reading, kith_name_use use, const kith_node *node,
                           size_t start, size_t length) {
    kith_project *project = reading->project;
    if (!project->keeps_occurrences || !kith_node_is_scalar(node) || length == 0) {
        return;
    }
    kith_name_site *site = KITH_NEW(project, reading->arena, kith_name_site, 1);
    const char *name = kith_arena_string(reading->arena, node->text + start, length);
    if (!site || !kith_check_memory(project, name)) {
        return;
    }
    const bool held = use.kind == KITH_NAME_CHILD || use.kind == KITH_NAME_MODE;
    const kith_spot spot = kith_spot_of(reading, node);
    site->occurrence = (kith_occurrence){
        .kind = use.kind,
        .role = reading->removing && use.role == KITH_NAME_USES ? KITH_NAME_REMOVES : use.role,
        .owner = held && !use.owner ? entity_id(reading, node->text, start) : use.owner,
        .name = name,
        .offset = spot.offset,
        .span = spot.span,
        .start = (uint32_t)start};
    move_to_constant(reading, node, site);
    site->next = reading->item->names;
    reading->item->names = site;
}

void kith_note_names(kith_reading *reading, kith_name_use use, const kith_node *node_or_null) {
    const kith_nodes nodes =
        reading->project->keeps_occurrences ? kith_one_or_many(node_or_null) : (kith_nodes){0};
    for (size_t i = 0; i < nodes.count; i++) {
        kith_note_name(reading, use, &nodes.items[i]);
    }
}

void kith_note_path(kith_reading *reading, const kith_node *node) {
    for (size_t at = 0; reading->project->keeps_occurrences && at < node->length;) {
        const size_t length = strcspn(node->text + at, "/");
        if (length > 2 || strspn(node->text + at, ".") < length) {
            kith_note_name_within(reading, (kith_name_use){KITH_NAME_CHILD, KITH_NAME_USES, NULL},
                                  node, at, length);
        }
        at += length + 1;
    }
}
