#include "exercise.h"

#include "persist/codec/checksum.h"
#include "persist/codec/envelope.h"
#include "persist/inspect/inspect.h"
#include "world/validate.h"

#include <stdlib.h>

/* What reading may hold at once. Passing it shows as KITH_ERROR_MEMORY. */
static size_t allowance(size_t size) {
    return (size_t)1024 * 1024 + 4096 * size;
}

static void store_word(uint8_t *bytes, uint64_t word) {
    for (size_t i = 0; i < sizeof word; i++) {
        bytes[i] = (uint8_t)(word >> (8 * i));
    }
}

void mend_envelope(uint8_t *bytes, size_t size) {
    if (size >= KITH_HEADER_SIZE + KITH_CHECKSUM_SIZE) {
        const size_t summed = size - KITH_CHECKSUM_SIZE;
        store_word(bytes + KITH_HEADER_SIZE - sizeof(uint64_t), size);
        store_word(bytes + summed, kith_checksum(bytes, summed));
    }
}

uint8_t *mended_copy(const uint8_t *bytes, size_t size) {
    uint8_t *copy = malloc(size ? size : 1);
    if (copy && size) {
        mend_envelope(memcpy(copy, bytes, size), size);
    }
    return copy;
}

static outcome judge(kith_status status, kith_diagnostics *problems) {
    outcome result = {status, NULL};
    if (status == KITH_ERROR_MEMORY) {
        result.fault = "it took memory out of proportion";
    } else if ((status == KITH_OK) != (kith_diagnostics_error_count(problems) == 0)) {
        result.fault = "the status and the diagnostics disagree";
    }
    kith_diagnostics_destroy(problems);
    return result;
}

bool inspects(const uint8_t *bytes, size_t size) {
    char nothing[1];
    kith_text out = {.bytes = nothing, .capacity = sizeof nothing};
    return kith_inspect_memory(&(kith_allocator){0}, bytes, size, &out, NULL) == KITH_OK;
}

static bool same_bytes(const kith_buffer *left, const kith_buffer *right) {
    return left->size == right->size && memcmp(left->bytes, right->bytes, left->size) == 0;
}

static bool packs_again(const kith_registry *registry) {
    kith_registry *other = kith_registry_create(NULL);
    kith_buffer first = {0};
    kith_buffer second = {0};
    const bool same = kith_pack_write_memory(registry, &first, NULL) == KITH_OK &&
                      kith_pack_load_memory(other, first.bytes, first.size, NULL) == KITH_OK &&
                      kith_pack_write_memory(other, &second, NULL) == KITH_OK &&
                      same_bytes(&first, &second);
    kith_buffer_release(&first);
    kith_buffer_release(&second);
    kith_registry_destroy(other);
    return same;
}

bool saves_again(kith_world *world) {
    kith_world *other = kith_world_create(kith_world_registry(world), NULL);
    const kith_save_options options = {.all_entities = true};
    kith_buffer save = {0};
    const bool same = kith_save_memory(world, &save, &options, NULL) == KITH_OK &&
                      kith_restore_memory(other, save.bytes, save.size, NULL, NULL) == KITH_OK &&
                      !kith_world_validate(other) &&
                      kith_world_measure(world).entities == kith_world_measure(other).entities;
    kith_buffer_release(&save);
    kith_world_destroy(other);
    return same;
}

static const char *use_definitions(kith_registry *registry) {
    kith_world *world = kith_world_create(registry, NULL);
    kith_factory *factory = kith_factory_create(world);
    const char *fault = NULL;
    for (size_t i = 0; i < kith_static_id_count(registry); i++) {
        const kith_static_id id = kith_static_id_at(registry, i);
        const kith_entity_static_data *data = kith_static_data(registry, id);
        const kith_entity entity = kith_factory_spawn(factory, id);
        if (kith_entity_is_null(entity) != data->abstract) {
            fault = "a definition does not spawn";
        }
        /* A set of them may be refused. */
        for (size_t mode = 0; entity.bits && mode < data->mode_count; mode++) {
            (void)kith_mode_enter(world, entity, data->modes[mode].name);
        }
    }
    fault = fault ? fault : kith_world_validate(world);
    fault = fault || saves_again(world) ? fault : "what it spawns does not save and restore";
    kith_world_destroy(world);
    return fault;
}

outcome exercise_pack(const uint8_t *bytes, size_t size) {
    tally counts = {.byte_limit = allowance(size)};
    kith_registry *registry =
        kith_registry_create(&(kith_registry_options){tally_allocator(&counts)});
    kith_diagnostics *problems = NULL;
    const kith_status status = kith_pack_load_memory(registry, bytes, size, &problems);
    outcome result = judge(status, problems);
    counts.byte_limit = 0;
    if (status != KITH_OK && (kith_static_id_count(registry) || kith_type_count(registry) != 1)) {
        result.fault = "a failed load changed the registry";
    } else if (status == KITH_OK && !result.fault) {
        result.fault = inspects(bytes, size) && packs_again(registry)
                           ? use_definitions(registry)
                           : "it loads, but cannot be inspected or packed again";
    }
    kith_registry_destroy(registry);
    result.fault = counts.blocks ? "memory leaked" : result.fault;
    return result;
}

outcome exercise_save(game *play, tally *counts, const uint8_t *bytes, size_t size,
                      const kith_restore_options *options) {
    if (!game_start(play, 1)) {
        return (outcome){KITH_ERROR_MEMORY, "there is no world"};
    }
    kith_diagnostics *problems = NULL;
    counts->byte_limit = counts->bytes + allowance(size);
    const kith_status status = kith_restore_memory(play->world, bytes, size, options, &problems);
    counts->byte_limit = 0;
    outcome result = judge(status, problems);
    const bool inspected = inspects(bytes, size);
    const char *broken_rule = kith_world_validate(play->world);
    if (broken_rule) {
        result.fault = broken_rule;
    } else if (play->spawned_count != kith_world_measure(play->world).entities) {
        result.fault = "not every entity was announced";
    } else if (status != KITH_OK && (play->spawned_count || play->resources)) {
        result.fault = "a failed restore left something behind";
    } else if (status == KITH_OK && !(inspected && saves_again(play->world))) {
        result.fault = "it restores, but cannot be inspected or saved again";
    }
    return result;
}
