/* A world to a save. */
#include "persist/save/choose.h"
#include "persist/save/memos.h"
#include "persist/save/pairs.h"
#include "persist/save/values.h"
#include "registry/revision.h"
#include "world/graph/node.h"

#include <kith/uid.h>

static uint64_t name_number(kith_saver *saver, const kith_entity_static_data *definition,
                            const char *name) {
    if (!name) {
        return KITH_SAVED_NAME_NONE;
    }
    const bool as_defined =
        definition && definition->child_name && strcmp(definition->child_name, name) == 0;
    return (uint64_t)KITH_SAVED_NAME_DEFINED +
           (as_defined ? 0 : kith_encoder_string(&saver->encoder, name));
}

static void write_identity(kith_saver *saver, uint32_t position, const kith_group_plan *group) {
    static const kith_entity_node alone = {0};
    const kith_world *world = saver->world;
    const uint32_t number = kith_node_of(world, saver->chosen.items[position]);
    const kith_entity_node *node = number ? kith_node_at(world, number) : &alone;
    const kith_entity parent =
        node->parent ? kith_node_at(world, node->parent)->entity : alone.entity;
    kith_output *out = &saver->entities.bytes;
    saver->entities.count++;
    kith_put_varint(out, group->number);
    kith_put_varint(out, parent.bits ? kith_save_parent(saver, parent) : KITH_REFERENCE_NULL);
    kith_put_varint(
        out, name_number(saver, saver->tree.members.items[position].definition, node->label.name));
    if (node->disabled) {
        kith_encode_attribute(&saver->encoder, KITH_SECTION_DISABLED, position);
    }
    if (!kith_uid_is_null(node->uid)) {
        kith_put_uid(out, node->uid);
    }
}

static void write_entity(kith_saver *saver, uint32_t position) {
    const kith_entity entity = saver->chosen.items[position];
    const kith_group_plan *group = kith_save_group(saver, position);
    if (!group) {
        return;
    }
    kith_save_set_subject(saver, position);
    if (group->definition && !group->fallback.exists) {
        kith_save_vet_definition(&saver->encoder,
                                 saver->tree.members.items[position].definition->id);
    }
    write_identity(saver, position, group);
    saver->has_memos = kith_memo_first(saver->world, entity) != 0;
    if (saver->has_memos) {
        kith_save_memos(saver, position);
    }
    kith_component_cursor each = kith_components_begin(saver->world, entity);
    for (size_t i = 0; kith_components_next(&each) && kith_saver_ok(saver); i++) {
        const kith_part_plan *plan = &group->parts[i];
        kith_save_vet_component(saver, plan->part.type);
        if (plan->field_count || plan->part.type->save) {
            kith_save_values(saver, &saver->values, plan, position, each.value);
        }
    }
}

static void write_mods(kith_encoder *encoder) {
    const kith_names mods = kith_registry_mods(encoder->registry);
    for (size_t i = 0; i < mods.count; i++) {
        kith_encode_string(encoder, kith_encode_attribute(encoder, KITH_SECTION_MODS, i),
                           mods.items[i]);
    }
}

static void put_list(kith_output *out, const kith_record_list *section) {
    kith_put_varint(out, section->count);
    kith_put_output(out, &section->bytes);
}

/* The three large parts are copied once, straight into the file. */
static kith_status assemble(kith_saver *saver, kith_buffer *out) {
    kith_output head = {.allocator = saver->encoder.allocator};
    kith_put_varint(&head, (saver->options.all_entities ? KITH_SAVED_ALL_ENTITIES : 0U) |
                               (saver->options.everything ? KITH_SAVED_EVERYTHING : 0U));
    put_list(&head, &saver->components);
    put_list(&head, &saver->definitions);
    put_list(&head, &saver->groups);
    kith_put_varint(&head, saver->entities.count);
    kith_put_varint(&saver->values, saver->pairs.count);
    const kith_output *parts[] = {&head, &saver->entities.bytes, &saver->values,
                                  &saver->pairs.bytes};
    const kith_status status =
        kith_encoder_finish(&saver->encoder, &saver->call->persist, parts, KITH_COUNT(parts), out);
    kith_output_release(&head);
    return status;
}

static kith_status write_all(kith_saver *saver, kith_buffer *out) {
    const kith_world *world = saver->world;
    kith_arena *arena = &saver->encoder.arena;
    saver->component_plans =
        KITH_ARENA_NEW(arena, kith_component_plan, world->components->entries.count);

    saver->standing = KITH_ARENA_NEW(arena, uint8_t, kith_static_id_limit(world->registry));
    if (!saver->component_plans || !saver->standing) {
        return KITH_ERROR_MEMORY;
    }
    kith_save_choose(saver);
    saver->group_of = kith_arena_zeroed(arena, saver->saved_count, sizeof(void *));
    kith_saver_allocated(saver, saver->group_of != NULL);
    for (uint32_t i = 0; i < saver->saved_count && kith_saver_ok(saver); i++) {
        write_entity(saver, i);
    }
    saver->has_memos = false; /* a pair's fields have no marks */
    kith_save_pairs(saver);
    write_mods(&saver->encoder);
    if (!kith_saver_ok(saver)) {
        return saver->status == KITH_OK ? KITH_ERROR_MEMORY : saver->status;
    }
    const kith_status status = kith_losses_report(&saver->losses, &saver->call->persist, true);
    return status == KITH_OK ? assemble(saver, out) : status;
}

static kith_status make_save(kith_world_call *call, const kith_save_roots *part,
                             const kith_save_options *options, kith_buffer *out) {
    const kith_allocator *allocator = call->persist.allocator;
    kith_saver saver = {.call = call,
                        .world = call->world,
                        .part = part,
                        .options = options ? *options : (kith_save_options){0},
                        .losses = {.arena = {.allocator = allocator}},
                        .scratch = {.allocator = allocator},
                        .former_ids = {.allocator = allocator},
                        .tree = {.allocator = allocator, .registry = call->world->registry}};
    kith_output *outputs[] = {&saver.components.bytes,
                              &saver.definitions.bytes,
                              &saver.groups.bytes,
                              &saver.entities.bytes,
                              &saver.pairs.bytes,
                              &saver.values,
                              &saver.items};
    for (size_t i = 0; i < KITH_COUNT(outputs); i++) {
        outputs[i]->allocator = allocator;
    }
    kith_encoder_init(&saver.encoder, allocator, call->world->registry);
    saver.encoder.losses = &saver.losses;
    saver.encoder.number_entity = kith_save_reference;
    saver.encoder.vet_definition = kith_save_vet_definition;

    const kith_status status = write_all(&saver, out);

    for (size_t i = 0; i < KITH_COUNT(outputs); i++) {
        kith_output_release(outputs[i]);
    }
    KITH_VECTOR_RELEASE(allocator, &saver.chosen);
    KITH_VECTOR_RELEASE(allocator, &saver.unsaved_roots);
    KITH_VECTOR_RELEASE(allocator, &saver.group_plans);
    KITH_VECTOR_RELEASE(allocator, &saver.definition_plans);
    kith_numbering_release(allocator, &saver.definition_keys);
    kith_release(allocator, saver.numbers);
    kith_numbering_release(allocator, &saver.part_numbers);
    kith_numbering_release(allocator, &saver.outside);
    kith_numbering_release(allocator, &saver.group_keys);
    kith_former_ids_release(&saver.former_ids);
    kith_saved_tree_release(&saver.tree);
    kith_arena_release(&saver.scratch);
    kith_losses_release(&saver.losses);
    kith_encoder_release(&saver.encoder);
    return status;
}

/* The name of an argument that must not be NULL and is; else NULL. */
static const char *null_argument(const kith_save_roots *part, const void *place, const char *name) {
    if (part && part->count && !part->items) {
        return "roots";
    }
    return place ? NULL : name;
}

static kith_status save_to_memory(kith_world *world, const kith_save_roots *part, kith_buffer *out,
                                  const kith_save_options *options, kith_diagnostics **problems) {
    if (out) {
        *out = (kith_buffer){0};
    }
    kith_world_call call;
    kith_status status =
        kith_world_call_begin(&call, world, NULL, "save", null_argument(part, out, "out"));
    status = status == KITH_OK ? make_save(&call, part, options, out) : status;
    return kith_world_call_end(&call, status, problems);
}

static kith_status save_to_file(kith_world *world, const kith_save_roots *part, const char *path,
                                const kith_save_options *options, kith_diagnostics **problems) {
    kith_world_call call;
    kith_buffer buffer = {0};
    kith_status status =
        kith_world_call_begin(&call, world, path, "save", null_argument(part, path, "path"));
    status = status == KITH_OK ? make_save(&call, part, options, &buffer) : status;
    status = status == KITH_OK ? kith_persist_call_write(&call.persist, &buffer) : status;
    kith_buffer_release(&buffer);
    return kith_world_call_end(&call, status, problems);
}

kith_status kith_save(kith_world *world, const char *path, const kith_save_options *options,
                      kith_diagnostics **problems) {
    return save_to_file(world, NULL, path, options, problems);
}

kith_status kith_save_memory(kith_world *world, kith_buffer *out, const kith_save_options *options,
                             kith_diagnostics **problems) {
    return save_to_memory(world, NULL, out, options, problems);
}

kith_status kith_save_part(kith_world *world, const kith_entity *roots, size_t count,
                           const char *path, const kith_save_options *options,
                           kith_diagnostics **problems) {
    return save_to_file(world, &(kith_save_roots){roots, count}, path, options, problems);
}

kith_status kith_save_part_memory(kith_world *world, const kith_entity *roots, size_t count,
                                  kith_buffer *out, const kith_save_options *options,
                                  kith_diagnostics **problems) {
    return save_to_memory(world, &(kith_save_roots){roots, count}, out, options, problems);
}
