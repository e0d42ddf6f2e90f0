/* Worlds and registries as text, through the public API. */
#include "reload/studio.h"

#include "registry/reflect/values.h"

enum {
    MOST_PARTS = 64
};

static const kith_allocator plain_memory = {0};

static char *finish(kith_text *text) {
    assert_false(text->failed);
    char *result = strdup(kith_text_string(text));
    assert_non_null(result);
    kith_text_release(text);
    return result;
}

static const char *name_of(const kith_world *world, kith_entity entity) {
    const char *name =
        kith_static_id_name(kith_world_registry(world), kith_static_id_of(world, entity));
    if (name) {
        return name;
    }
    return kith_alive(world, entity) ? "bare" : "dead";
}

static void write_entity(kith_text *text, kith_entity entity, void *context) {
    kith_text_add_json(text, name_of(context, entity));
}

static void write_members(kith_text *text, kith_world *world, const kith_component_info *info,
                          const char *data) {
    const kith_json_style style = {kith_world_registry(world), write_entity, world};
    const char *separator = "";
    kith_text_add_char(text, '{');
    for (size_t i = 0; i < info->member_count; i++) {
        const kith_member *member = &info->members[i];
        if (member->type) {
            kith_text_format(text, "%s%s:", separator, member->name);
            kith_write_json(text, (kith_value){member->type, data + member->offset}, &style);
            separator = " ";
        }
    }
    kith_text_add_char(text, '}');
}

static size_t describe_pairs(kith_world *world, kith_entity entity, kith_component relation,
                             char **parts, size_t room) {
    const kith_component_info *info = kith_component_describe(kith_world_registry(world), relation);
    kith_entity targets[MOST_PARTS];
    const size_t count = kith_targets(world, entity, relation, targets, MOST_PARTS);
    assert_true(count <= room);
    for (size_t i = 0; i < count; i++) {
        kith_text text = {.allocator = &plain_memory};
        kith_text_format(&text, "%s>%s", info->name, name_of(world, targets[i]));
        write_members(&text, world, info, kith_relation_data(world, entity, relation, targets[i]));
        parts[i] = finish(&text);
    }
    return count;
}

static char *describe_component(kith_world *world, kith_entity entity, kith_component component) {
    const kith_component_info *info =
        kith_component_describe(kith_world_registry(world), component);
    kith_text text = {.allocator = &plain_memory};
    kith_text_add(&text, info->name);
    if (info->kind == KITH_COMPONENT_DATA) {
        write_members(&text, world, info, kith_get(world, entity, component));
    }
    return finish(&text);
}

static int compare_texts(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

static void write_tree(kith_text *text, kith_world *world, kith_entity entity) {
    kith_component components[MOST_PARTS];
    const size_t component_count = kith_components(world, entity, components, MOST_PARTS);
    char *parts[MOST_PARTS];
    size_t count = 0;
    for (size_t i = 0; i < component_count; i++) {
        assert_true(count < MOST_PARTS);
        if (kith_component_describe(kith_world_registry(world), components[i])->kind ==
            KITH_COMPONENT_RELATION) {
            count +=
                describe_pairs(world, entity, components[i], parts + count, MOST_PARTS - count);
        } else {
            parts[count++] = describe_component(world, entity, components[i]);
        }
    }
    qsort((void *)parts, count, sizeof *parts, compare_texts);
    kith_text_format(text, "%s(", name_of(world, entity));
    for (size_t i = 0; i < count; i++) {
        kith_text_format(text, "%s%s", i ? " " : "", parts[i]);
        free(parts[i]);
    }
    for (kith_entity child = kith_first_child(world, entity); !kith_entity_is_null(child);
         child = kith_next_sibling(world, child)) {
        const char *name = kith_child_name(world, child);
        kith_text_format(text, "%s%s=", count++ ? " " : "", name ? name : "");
        write_tree(text, world, child);
    }
    kith_text_add_char(text, ')');
}

char *describe_entity(kith_world *world, kith_entity entity) {
    kith_text text = {.allocator = &plain_memory};
    write_tree(&text, world, entity);
    return finish(&text);
}

static void write_entry(kith_text *text, const kith_registry *registry,
                        const kith_component_static_data *entry) {
    kith_text_format(text, " %s", entry->type->name);
    kith_write_json(text, kith_static_value(entry), &(kith_json_style){.registry = registry});
}

static void write_definition(kith_text *text, const kith_registry *registry,
                             const kith_entity_static_data *definition) {
    assert_ptr_equal(kith_static_data(registry, kith_static_id_find(registry, definition->name)),
                     definition);
    kith_text_format(text, "%s%s \"%s\"", definition->abstract ? "abstract " : "", definition->name,
                     definition->doc);
    for (size_t i = 0; i < definition->formerly.count; i++) {
        kith_text_format(text, " was %s", definition->formerly.items[i]);
    }
    for (size_t i = 0; i < definition->ancestor_count; i++) {
        kith_text_format(text, " is %s", kith_static_id_name(registry, definition->ancestors[i]));
    }
    for (size_t i = 0; i < definition->component_count; i++) {
        const kith_component_static_data *entry = &definition->components[i];
        assert_ptr_equal(entry->type, kith_type_find(registry, entry->type->name));
        write_entry(text, registry, entry);
    }
    for (const kith_mode_static_data *mode = definition->modes;
         mode && mode < definition->modes + definition->mode_count; mode++) {
        kith_text_format(text, " mode %s less %zu:", mode->name, mode->removed_count);
        for (size_t i = 0; i < mode->component_count; i++) {
            write_entry(text, registry, &mode->components[i].value);
        }
    }
    for (size_t i = 0; i < definition->relation_count; i++) {
        write_entry(text, registry, &definition->relations[i].fields);
        kith_text_format(text, ">%s", definition->relations[i].target);
    }
    kith_text_add_char(text, '\n');
    for (size_t i = 0; i < definition->child_count; i++) {
        write_definition(text, registry, definition->children[i]);
    }
}

char *describe_registry(const kith_registry *registry) {
    kith_text text = {.allocator = &plain_memory};
    for (size_t i = 0; i < kith_type_count(registry); i++) {
        const kith_type *type = kith_type_at(registry, i);
        write_entry(&text, registry, &(kith_component_static_data){type, type->initial});
        const kith_records records = kith_records_of(registry, type->name);
        for (size_t at = 0; at < records.count; at++) {
            kith_text_format(&text, " %s", kith_record_name(registry, records.items[at]));
            kith_write_json(&text, kith_record_value(registry, records.items[at]),
                            &(kith_json_style){.registry = registry});
        }
    }
    kith_text_add_char(&text, '\n');
    for (size_t i = 0; i < kith_static_id_count(registry); i++) {
        write_definition(&text, registry,
                         kith_static_data(registry, kith_static_id_at(registry, i)));
    }
    return finish(&text);
}

char *describe_changes(const kith_registry *registry, const kith_reload_report *report) {
    kith_text text = {.allocator = &plain_memory};
    for (size_t i = 0; i < report->changed_count; i++) {
        kith_text_format(&text, "%s%s", i ? " " : "",
                         kith_static_id_name(registry, report->changed[i]));
    }
    return finish(&text);
}
