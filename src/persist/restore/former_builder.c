#include "persist/restore/former_builder.h"

#include "registry/type.h"

/* NULL if that static-data type no longer builds the component. */
static const kith_mapping *builder_once_named(const kith_component_type *type, const char *name) {
    for (size_t i = 0; i < type->mapping_count; i++) {
        const kith_component_static_data *defaults = type->mappings[i].defaults;
        if (defaults && (strcmp(defaults->type->name, name) == 0 ||
                         kith_names_contain(defaults->type->formerly, name))) {
            return &type->mappings[i];
        }
    }
    return NULL;
}

void kith_follow_builder(const char *builder, bool whole, kith_restore_step *step) {
    const kith_component_type *type = step->part.type;
    const kith_mapping *former =
        builder_once_named(type, builder ? builder : step->match->saved->type->name);
    if (!former || former == step->part.mapping) {
        return;
    }
    const bool has_static_data = step->follows_paths || !kith_static_id_is_null(step->note.source);
    if (!whole) {
        step->former_builder = former;
    } else if (!has_static_data) {
        /* Its own constructor suits the saved values better than the first binding's. */
        step->part = (kith_part){type, former, former->defaults};
    }
}

static bool fills(const kith_mapping *mapping, size_t member) {
    for (size_t i = 0; i < mapping->initializer_count; i++) {
        if (mapping->initializers[i].member == member) {
            return true;
        }
    }
    return false;
}

/* In every type, the value of zeroed memory is the one written as zero bytes alone. */
static bool is_zero(const uint8_t *bytes, const uint8_t *end) {
    while (bytes < end && *bytes == 0) {
        bytes++;
    }
    return bytes == end;
}

bool kith_skip_builders_value(kith_restorer *restorer, const kith_restore_step *step,
                              const kith_type *saved, const kith_member *member) {
    kith_decoder *decoder = &restorer->file.decoder;
    const kith_mapping *former = step->former_builder;
    const kith_mapping *present = step->part.mapping;
    const size_t position = (size_t)(member - step->part.type->info.members);
    if (fills(former, position) ||
        (former->construct == present->construct && !fills(present, position))) {
        return false;
    }
    const uint8_t *start = decoder->in.at;
    kith_scan_value(decoder, saved, NULL);
    const bool zero = is_zero(start, decoder->in.at);
    if (!former->construct && !zero && kith_restorer_ok(restorer)) {
        decoder->in.at = start;
        return false;
    }
    /* What a constructor may have set cannot be told from what play did. */
    if (former->construct && (!zero || member->role == KITH_FIELD_STATE)) {
        kith_record_warning(&decoder->losses, "other-builder",
                            "starts afresh, since '%s' no longer builds the component",
                            former->defaults->type->name);
    }
    return true;
}
