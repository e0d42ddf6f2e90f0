#include "persist/restore/modes.h"

#include "binding/fitting.h"
#include "registry/modes.h"

/* NULL if the definition cannot be in that set. */
static const kith_entity_static_data *
in_modes(kith_restorer *restorer, const kith_entity_static_data *definition, uint64_t set) {
    const kith_entity_static_data *data = NULL;
    kith_registry *registry = restorer->world->registry;
    const kith_status status = kith_buildable_in_modes(registry, kith_registry_components(registry),
                                                       definition, set, &data, NULL);
    kith_input_allocated(&restorer->file.decoder.in, status != KITH_ERROR_MEMORY);
    return status == KITH_OK ? data : NULL;
}

/* Of a set that is refused as a whole: each mode that goes with the earlier ones. */
static const kith_entity_static_data *
in_some_modes(kith_restorer *restorer, const kith_entity_static_data *definition, uint64_t set) {
    const kith_entity_static_data *data = definition;
    for (size_t i = 0; i < definition->mode_count; i++) {
        const uint64_t bit = set & UINT64_C(1) << i;
        const kith_entity_static_data *next =
            bit ? in_modes(restorer, definition, data->active_modes | bit) : NULL;
        data = next ? next : data;
    }
    return data;
}

static void match_modes(kith_restorer *restorer, kith_names names,
                        const kith_entity_static_data *definition, kith_definition_match *match) {
    uint64_t set = 0;
    for (size_t i = 0; i < names.count; i++) {
        const kith_mode_static_data *mode = kith_static_data_find_mode(definition, names.items[i]);
        set = mode ? kith_modes_with(definition, set, mode) : set;
    }
    const kith_entity_static_data *whole = in_modes(restorer, definition, set);
    match->in_modes = whole ? whole : in_some_modes(restorer, definition, set);
    for (size_t i = 0; i < names.count; i++) {
        const kith_mode_static_data *mode = kith_static_data_find_mode(definition, names.items[i]);
        if (!mode || !(match->in_modes->active_modes & kith_mode_bit(definition, mode))) {
            match->lost_modes |= UINT64_C(1) << i;
        }
    }
}

const kith_entity_static_data *kith_restore_modes(kith_restorer *restorer,
                                                  const kith_saved_definition *saved,
                                                  const kith_entity_static_data *today) {
    kith_losses *losses = &restorer->file.decoder.losses;
    kith_definition_match *match = &restorer->definitions[saved - restorer->file.definitions];
    if (!match->in_modes) {
        match_modes(restorer, saved->modes, today, match);
    }
    for (size_t i = 0; match->lost_modes && i < saved->modes.count; i++) {
        const char *name = saved->modes.items[i];
        if (match->lost_modes >> i & 1) {
            kith_record_loss(losses, "unknown-mode",
                             kith_static_data_find_mode(today, name)
                                 ? "'%s' can no longer be in the mode '%s' along with its others"
                                 : "'%s' no longer has the mode '%s'",
                             today->name, name);
        }
    }
    return match->in_modes;
}
