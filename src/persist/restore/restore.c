/* A save to a world: all of it, or nothing. */
#include "persist/restore/entities.h"
#include "persist/restore/memos.h"
#include "persist/restore/pairs.h"
#include "persist/restore/values.h"
#include "world/entity/pending.h"
#include "world/events/messages.h"

/* Destroys what the first `count` steps built, last first. */
static void undo_steps(kith_world *world, const kith_restored_entity *restored, size_t count) {
    while (count--) {
        const kith_restore_step *step = &restored->recipe->steps[count];
        if (step->outcome == KITH_OUTCOME_BUILT) {
            void *value = kith_storage_write(world, restored->entity, step->part.type->handle);
            kith_destroy_component(world, step->part.type, value, restored->entity);
        }
    }
}

static bool take_step(kith_restorer *restorer, const kith_restore_step *step, uint32_t position) {
    if (step->outcome != KITH_OUTCOME_BUILT) {
        kith_restore_skip(restorer, step);
        return kith_restorer_ok(restorer);
    }
    const kith_entity entity = restorer->restored.items[position].entity;
    const bool noted = step->note.flipped || !kith_static_id_is_null(step->note.source);
    return (!noted ||
            kith_restorer_check(restorer, kith_note_set(restorer->world, entity,
                                                        step->part.type->handle, step->note))) &&
           kith_restore_value(restorer, step, position,
                              kith_storage_write(restorer->world, entity, step->part.type->handle));
}

/* A failure leaves the entity without components. */
static bool build_entity(kith_restorer *restorer, uint32_t position) {
    const kith_restored_entity *restored = &restorer->restored.items[position];
    kith_save_file *file = &restorer->file;
    if (!restored->recipe) {
        const kith_saved_group *group = &file->groups[file->entities[position].group];
        for (size_t i = 0; i < group->part_count; i++) {
            kith_skip_values(&file->decoder, &file->components[group->parts[i].component]);
        }
        return kith_restorer_ok(restorer);
    }
    kith_restore_set_subject(restorer, position);
    if (file->extras || restored->recipe->has_memos) {
        kith_restore_memos(restorer, position);
    }
    for (size_t i = 0; i < restored->recipe->step_count; i++) {
        if (!take_step(restorer, &restored->recipe->steps[i], position)) {
            undo_steps(restorer->world, restored, i);
            return false;
        }
    }
    return true;
}

static void name_absent_mods(const kith_restorer *restorer) {
    const kith_losses *losses = &restorer->file.decoder.losses;
    const kith_persist_call *call = &restorer->call->persist;
    const kith_names loaded = kith_registry_mods(restorer->world->registry);
    const kith_names saved = {restorer->file.mods, restorer->file.mod_count};
    bool misses = false;
    bool fails = false;
    for (size_t i = 0; i < losses->list.count; i++) {
        misses |= strcmp(losses->list.items[i].code, "lost-reference") != 0;
        fails |= !losses->list.items[i].harmless && !restorer->options.skip_missing;
    }
    for (size_t i = 0; misses && i < saved.count; i++) {
        if (!kith_names_contain(loaded, saved.items[i])) {
            kith_report(call->diagnostics, fails ? KITH_SEVERITY_ERROR : KITH_SEVERITY_WARNING,
                        "missing-mod", &call->place,
                        "the save was made with the mod '%s', which is not loaded", saved.items[i]);
        }
    }
}

static kith_status report_problems(const kith_restorer *restorer) {
    const kith_decoder *decoder = &restorer->file.decoder;
    const kith_persist_call *call = &restorer->call->persist;
    /* What is missing may be the very reason why a hook failed. */
    const bool hook_failed = decoder->in.status == KITH_ERROR_HOOK;
    if (!kith_restorer_ok(restorer) && !hook_failed) {
        return kith_envelope_close(call, &decoder->in);
    }
    name_absent_mods(restorer);
    const kith_status status =
        kith_losses_report(&decoder->losses, call, restorer->options.skip_missing);
    return hook_failed && status != KITH_ERROR_MEMORY ? KITH_ERROR_HOOK : status;
}

static kith_status build_all(kith_restorer *restorer) {
    kith_save_file *file = &restorer->file;
    kith_decoder *decoder = &file->decoder;
    decoder->read_entity = kith_restore_read_entity;
    decoder->read_definition = kith_restore_read_definition;
    restorer->components =
        kith_decoder_allocate(decoder, file->component_count, sizeof *restorer->components);
    restorer->definitions =
        kith_decoder_allocate(decoder, file->definition_count, sizeof *restorer->definitions);
    restorer->recipes =
        kith_decoder_allocate(decoder, file->group_count, sizeof *restorer->recipes);

    kith_restore_entities(restorer);
    while (restorer->built < restorer->restored.count && kith_restorer_ok(restorer) &&
           build_entity(restorer, (uint32_t)restorer->built)) {
        restorer->built++;
    }
    kith_restore_pairs(restorer);
    kith_input_require(&decoder->in, kith_input_left(&decoder->in) == 0, "bytes are left over");
    return report_problems(restorer);
}

static void cancel_all(kith_restorer *restorer) {
    for (size_t i = restorer->restored.count; i--;) {
        const kith_restored_entity *restored = &restorer->restored.items[i];
        if (restored->recipe) {
            undo_steps(restorer->world, restored,
                       i < restorer->built ? restored->recipe->step_count : 0);
            kith_entity_cancel(restorer->world, restored->entity);
        }
    }
}

static void commit_all(const kith_restorer *restorer) {
    KITH_ASSERT(restorer->built == restorer->restored.count);
    for (size_t i = 0; i < restorer->restored.count; i++) {
        if (restorer->restored.items[i].recipe) {
            kith_entity_commit(restorer->world, restorer->restored.items[i].entity);
        }
    }
}

/* The game's code runs here, so nothing is relied on but the handles. Only a child that has moved
 * precedes its parent, so the recursion stays within one definition's tree. */
static void announce(kith_restorer *restorer, uint32_t position) {
    kith_world *world = restorer->world;
    const kith_save_file *file = &restorer->file;
    kith_restored_entity *restored = &restorer->restored.items[position];
    if (restored->announced) {
        return;
    }
    restored->announced = true;
    if (restored->parent != KITH_NOBODY) {
        announce(restorer, restored->parent);
    }
    if (restorer->options.on_restored && kith_is_alive(world, restored->entity)) {
        const kith_uid uid = position < file->decoder.entity_count
                                 ? kith_saved_uid(file, &file->entities[position])
                                 : (kith_uid){0};
        kith_callback_enter(world);
        restorer->options.on_restored(world, restored->entity, uid, restorer->options.context);
        kith_callback_leave(world);
    }
    kith_announce_spawned(world, restored->entity, KITH_CAUSE_RESTORE);
}

static kith_status restore(kith_world_call *call, const void *bytes, size_t size,
                           const kith_restore_options *options) {
    kith_world *world = call->world;
    if (options && options->parent.bits && !kith_is_alive(world, options->parent)) {
        return kith_world_call_check(
            call, kith_check_alive(world, options->parent, "restore beneath that parent"));
    }
    const kith_allocator *allocator = call->persist.allocator;
    kith_restorer restorer = {.call = call,
                              .world = world,
                              .options = options ? *options : (kith_restore_options){0},
                              .scratch = {.allocator = allocator},
                              .former_ids = {.allocator = allocator},
                              .tree = {.allocator = allocator, .registry = world->registry}};
    const kith_uid_dealer dealer = world->graph.dealer;
    kith_status status =
        kith_save_file_open(&restorer.file, &call->persist, world->registry, bytes, size);
    if (status == KITH_OK) {
        /* The same seed would draw the game's first entities again. */
        const uint64_t checksum = kith_load_u64((const uint8_t *)bytes + size - KITH_CHECKSUM_SIZE);
        world->graph.dealer.draws = kith_mix(dealer.draws + checksum);
        status = build_all(&restorer);
    }
    if (status == KITH_OK) {
        commit_all(&restorer);
        for (uint32_t i = 0; i < restorer.restored.count; i++) {
            announce(&restorer, i);
        }
    } else {
        cancel_all(&restorer);
        world->graph.dealer = dealer;
    }
    KITH_VECTOR_RELEASE(allocator, &restorer.restored);
    KITH_VECTOR_RELEASE(allocator, &restorer.movers);
    kith_numbering_release(allocator, &restorer.moved);
    kith_numbering_release(allocator, &restorer.emptied);
    kith_dictionary_release(allocator, &restorer.paths);
    kith_dictionary_release(allocator, &restorer.inherited_ids);
    KITH_VECTOR_RELEASE(allocator, &restorer.heirs);
    kith_name_index_release(allocator, &restorer.former_types);
    kith_arena_release(&restorer.scratch);
    kith_former_ids_release(&restorer.former_ids);
    kith_saved_tree_release(&restorer.tree);
    kith_decoder_release(&restorer.file.decoder);
    return status;
}

kith_status kith_restore_memory(kith_world *world, const void *bytes, size_t size,
                                const kith_restore_options *options, kith_diagnostics **problems) {
    kith_world_call call;
    kith_status status =
        kith_world_call_begin(&call, world, NULL, "restore", bytes || !size ? NULL : "bytes");
    status = status == KITH_OK ? restore(&call, bytes, size, options) : status;
    return kith_world_call_end(&call, status, problems);
}

kith_status kith_restore(kith_world *world, const char *path, const kith_restore_options *options,
                         kith_diagnostics **problems) {
    kith_world_call call;
    kith_buffer buffer = {0};
    kith_status status = kith_world_call_begin(&call, world, path, "restore", path ? NULL : "path");
    status = status == KITH_OK ? kith_persist_call_read(&call.persist, &buffer) : status;
    status = status == KITH_OK ? restore(&call, buffer.bytes, buffer.size, options) : status;
    kith_buffer_release(&buffer);
    return kith_world_call_end(&call, status, problems);
}
