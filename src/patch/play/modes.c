/* Entering and leaving modes. */
#include "binding/fitting.h"
#include "patch/apply/plain.h"
#include "patch/play/cache.h"

#include <kith/instance.h>

/* Their addresses tell the two kinds of switch apart in a diff's key. */
static const bool directions[] = {false, true};

static kith_status report_unknown(kith_world *world, kith_entity entity,
                                  const kith_entity_static_data *data, const char *name) {
    char known[KITH_MESSAGE_SIZE / 2] = "";
    kith_text text = {.bytes = known, .capacity = sizeof known};
    kith_text_add(&text, "no mode '");
    kith_text_add_printable(&text, name);
    kith_text_add(&text, data->mode_count ? "'; it has " : "'; it has none");
    for (size_t i = 0; i < data->mode_count; i++) {
        kith_text_format(&text, "%s%s", i ? ", " : "", data->modes[i].name);
    }
    return kith_world_fail(world, KITH_ERROR_UNKNOWN, "%s has %s",
                           kith_entity_label(world, entity).text, known);
}

static kith_status data_after(kith_world *world, kith_entity entity,
                              const kith_mode_static_data *mode, bool entering, kith_diff *draft) {
    const kith_entity_static_data *before = draft->before;
    const uint64_t set = entering ? kith_modes_with(before, before->active_modes, mode)
                                  : before->active_modes & ~kith_mode_bit(before, mode);
    char reason[KITH_MESSAGE_SIZE / 2] = "";
    const kith_status status = kith_buildable_in_modes(
        world->registry, kith_registry_components(world->registry), before, set, &draft->after,
        &(kith_text){.bytes = reason, .capacity = sizeof reason});
    if (status == KITH_OK || status == KITH_ERROR_MEMORY) {
        return status == KITH_OK ? status : kith_world_no_memory(world);
    }
    return kith_world_fail(world, status, "%s cannot %s the mode '%s': %s",
                           kith_entity_label(world, entity).text, entering ? "enter" : "leave",
                           mode->name, reason);
}

/* NULL after reporting why there is none. */
static KITH_NOINLINE kith_diff *make_diff(kith_world *world, kith_entity entity, kith_diffs *diffs,
                                          kith_diff_key key) {
    kith_diff draft = {.before = key.from};
    const kith_mode_static_data *mode = kith_static_data_find_mode(draft.before, key.name);
    const kith_status status = mode ? data_after(world, entity, mode, *(const bool *)key.to, &draft)
                                    : report_unknown(world, entity, draft.before, key.name);
    if (status != KITH_OK) {
        return NULL;
    }
    key.name = kith_store_text(world->registry, key.name);
    kith_diff *diff = key.name ? kith_diff_make(diffs, key, draft, false) : NULL;
    if (!diff) {
        kith_world_no_memory(world);
    }
    return diff;
}

static KITH_NOINLINE kith_status switch_in_steps(kith_world *world, kith_entity entity,
                                                 kith_diff *diff) {
    kith_patcher *patcher = kith_play_begin(world, KITH_PATCH_SWITCHING);
    if (!patcher) {
        return KITH_ERROR_MEMORY;
    }
    const kith_status status = kith_patcher_enlist(patcher, entity, diff);
    return kith_play_end(patcher,
                         status == KITH_OK ? kith_patcher_prepare_instances(patcher) : status);
}

static kith_status switch_mode(kith_world *world, kith_entity entity, const char *name,
                               bool entering) {
    if (KITH_UNLIKELY(!kith_is_alive(world, entity) || world->read_only_depth)) {
        return kith_check_changeable(world, entity, entering ? "enter a mode" : "leave a mode");
    }
    if (!name) {
        return kith_world_fail(world, KITH_ERROR_ARGUMENT, "the mode's name is NULL");
    }
    const kith_entity_static_data *before = NULL;
    kith_diffs *diffs = kith_play_diffs(world);
    if (!diffs || kith_play_data_of(world, entity, &before) != KITH_OK) {
        return KITH_ERROR_MEMORY;
    }
    const kith_diff_key key = {before, &directions[entering], name};
    kith_diff *diff = kith_diff_find(diffs, key);
    diff = diff ? diff : make_diff(world, entity, diffs, key);
    if (!diff || diff->after == before) {
        return diff ? KITH_OK : world->status;
    }
    bool done = false;
    const kith_status status = kith_switch_directly(world, entity, diff, &done);
    return status != KITH_OK || done ? status : switch_in_steps(world, entity, diff);
}

kith_status kith_mode_enter(kith_world *world, kith_entity entity, const char *mode) {
    return switch_mode(world, entity, mode, true);
}

kith_status kith_mode_leave(kith_world *world, kith_entity entity, const char *mode) {
    return switch_mode(world, entity, mode, false);
}

static const kith_entity_static_data *moded_data(const kith_world *world, kith_entity entity) {
    return kith_is_alive(world, entity) ? kith_modes_at(world, entity) : NULL;
}

bool kith_mode_active(const kith_world *world, kith_entity entity, const char *mode) {
    const kith_entity_static_data *data = moded_data(world, entity);
    const kith_mode_static_data *found = kith_static_data_find_mode(data, mode);
    return data && found && data->active_modes & kith_mode_bit(data, found);
}

size_t kith_modes(const kith_world *world, kith_entity entity, const char **out, size_t capacity) {
    const kith_entity_static_data *data = moded_data(world, entity);
    size_t count = 0;
    for (size_t i = 0; data && i < data->mode_count; i++) {
        if (data->active_modes >> i & 1 && count++ < capacity && out) {
            out[count - 1] = data->modes[i].name;
        }
    }
    return count;
}
