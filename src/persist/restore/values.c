#include "persist/restore/values.h"

#include "binding/member.h"
#include "persist/restore/entities.h"
#include "persist/restore/former_builder.h"
#include "persist/restore/hook.h"
#include "registry/store.h"
#include "world/component/draw.h"
#include "world/graph/derivation.h"

static bool record_missing_definition(kith_losses *losses, const char *name) {
    return kith_record_loss(losses, "unknown-definition", "the definition '%s' no longer exists",
                            name);
}

/* `outcome` says why the step's source cannot give its component. */
static void record_missing_source(kith_losses *losses, const kith_restore_step *step,
                                  kith_restore_outcome outcome) {
    const char *name = step->match->saved->type->name;
    losses->component = outcome == KITH_OUTCOME_SOURCE_GONE ? name : NULL;
    if (outcome == KITH_OUTCOME_SOURCE_GONE) {
        record_missing_definition(losses, step->source);
    } else {
        kith_record_loss(losses, "missing-component", "'%s' no longer has the component '%s'",
                         step->source, name);
    }
}

bool kith_restore_read_entity(kith_decoder *decoder, kith_entity *out) {
    *out = kith_restore_reference((kith_restorer *)decoder, kith_decode_reference(decoder));
    return true;
}

bool kith_restore_read_definition(kith_decoder *decoder, kith_static_id *out) {
    kith_file_string *id = kith_decode_string(decoder);
    if (id->text && !kith_match_id((kith_restorer *)decoder, id)) {
        return record_missing_definition(&decoder->losses, id->text);
    }
    *out = id->id;
    return true;
}

/* Reads over a copy of the member's value, so that what has no place to go leaves that as it is. */
static void read_adapted(kith_restorer *restorer, const kith_type *saved, const kith_member *member,
                         char *data) {
    kith_decoder *decoder = &restorer->file.decoder;
    kith_arena_reset(&restorer->scratch);
    const void *first = kith_member_view(member, data, &restorer->scratch).data;
    void *value = first ? kith_arena_copy(&restorer->scratch, first, member->type->size) : NULL;
    if (!kith_input_allocated(&decoder->in, value != NULL)) {
        return;
    }
    const bool read = member->type->kind == KITH_KIND_LIST
                          ? kith_decode_items(decoder, saved, member->type, value)
                          : kith_decode_value(decoder, saved, member->type, value);
    if (read && kith_restorer_ok(restorer)) {
        kith_input_allocated(&decoder->in, kith_member_assign(member, data, value));
    }
}

static void read_member(kith_restorer *restorer, const kith_type *saved, const kith_member *member,
                        char *data) {
    kith_decoder *decoder = &restorer->file.decoder;
    kith_list view;
    if (member->adapter) {
        read_adapted(restorer, saved, member, data);
    } else if (!member->owned) {
        kith_decode_value(decoder, saved, member->type, data + member->offset);
    } else if (kith_decode_items(decoder, saved, member->type, &view)) {
        kith_member_disown(restorer->world, member, data);
        memcpy(data + member->offset, &view, sizeof view);
        kith_input_allocated(&decoder->in, kith_member_own(restorer->world, member, data));
    }
}

static bool is_drawn(const kith_part *part, const kith_member *member) {
    for (size_t i = 0; i < part->mapping->initializer_count; i++) {
        const kith_initializer *initializer = &part->mapping->initializers[i];
        if (&part->type->info.members[initializer->member] == member) {
            return initializer->drawn != NULL;
        }
    }
    return false;
}

/* The part's drawn members; 0 if the entity has a draw for any of them. */
static size_t count_undrawn(const kith_world *world, const kith_build *build) {
    const kith_mapping *mapping = build->part.mapping;
    size_t count = 0;
    for (size_t i = 0; i < mapping->initializer_count; i++) {
        const kith_initializer *initializer = &mapping->initializers[i];
        if (initializer->drawn && kith_draw_of(world, build->entity, &build->part, initializer)) {
            return 0;
        }
        count += initializer->drawn != NULL;
    }
    return count;
}

static void drop_draws(kith_world *world, const kith_build *build) {
    const kith_mapping *mapping = build->part.mapping;
    for (size_t i = 0; i < mapping->initializer_count; i++) {
        kith_memo_put(world, build->entity, kith_draw_key(&build->part, &mapping->initializers[i]),
                      0);
    }
}

static bool is_state(const kith_member *member_or_null) {
    return member_or_null && member_or_null->role == KITH_FIELD_STATE;
}

/* State is always saved, so a state field that is left out had its value from the data then. */
static void report_new_state(kith_restorer *restorer, const kith_component_match *match,
                             size_t first, size_t end) {
    kith_decoder *decoder = &restorer->file.decoder;
    for (size_t i = first; decoder->version > 1 && i < end && kith_restorer_ok(restorer); i++) {
        if (is_state(match->members[i])) {
            decoder->losses.field = match->saved->type->fields[i].name;
            kith_record_warning(
                &decoder->losses, "lost-value",
                "starts afresh, since it has become state and the save left its value to the data");
        }
    }
}

/* Returns how many of them are drawn ones. */
static size_t read_fields(kith_restorer *restorer, const kith_restore_step *step, char *data) {
    size_t drawn = 0;
    size_t next = 0;
    const kith_component_match *match = step->match;
    kith_decoder *decoder = &restorer->file.decoder;
    const kith_type *saved_type = match->saved->type;
    for (kith_saved_field at = {0}; kith_read_next_field(decoder, saved_type, &at);) {
        const kith_type_field *field = at.field;
        const size_t position = (size_t)(field - saved_type->fields);
        const kith_member *member = match->members[position];
        report_new_state(restorer, match, next, position);
        next = position + 1;
        decoder->losses.field = field->name;
        if (at.reason == KITH_REASON_OVERRIDE && !step->takes_overrides && !is_state(member)) {
            kith_scan_value(decoder, field->type, NULL);
        } else if (!member) {
            kith_scan_value(decoder, field->type, NULL);
            kith_record_loss(&decoder->losses, "unknown-field", "the field no longer exists");
        } else if (!step->former_builder ||
                   !kith_skip_builders_value(restorer, step, field->type, member)) {
            read_member(restorer, field->type, member, data);
            drawn += step->part.mapping->draws && is_drawn(&step->part, member);
        }
    }
    report_new_state(restorer, match, next, saved_type->field_count);
    decoder->losses.field = NULL;
    return drawn;
}

typedef struct path_start {
    const kith_restorer *restorer;
    uint32_t position;
} path_start;

static kith_entity follow_path(kith_entity path, void *context) {
    const path_start *start = context;
    const kith_restorer *restorer = start->restorer;
    const uint32_t target = kith_saved_tree_follow(
        &restorer->tree, start->position, kith_stored_path(restorer->world->registry, path));
    return target == KITH_NOBODY ? (kith_entity){0} : restorer->restored.items[target].entity;
}

bool kith_restore_value(kith_restorer *restorer, const kith_restore_step *step, uint32_t position,
                        void *data) {
    KITH_ASSERT(step->outcome == KITH_OUTCOME_BUILT);
    kith_world *world = restorer->world;
    path_start start = {restorer, position};
    kith_build build = kith_restore_build(restorer, step->part, position);
    build.resolve = step->follows_paths ? follow_path : NULL;
    build.context = &start;
    const size_t undrawn = step->part.mapping->draws ? count_undrawn(world, &build) : 0;
    if ((step->part.type->releases &&
         !kith_restorer_check(restorer, kith_derivation_record(world, &build, data))) ||
        !kith_restorer_check(restorer, kith_build_start(world, &build, data))) {
        return false;
    }
    if (step->match) {
        if (step->source_outcome != KITH_OUTCOME_BUILT) {
            record_missing_source(&restorer->file.decoder.losses, step, step->source_outcome);
        }
        restorer->file.decoder.losses.component = step->match->saved->type->name;
        /* Values that the game gave had no draw, and must not come to follow one. */
        if (read_fields(restorer, step, data) == undrawn && undrawn) {
            drop_draws(world, &build);
        }
        if (step->match->saved->has_items) {
            kith_restore_run_hook(restorer, &build, data);
        }
    }
    if (kith_restorer_ok(restorer) &&
        (!step->part.mapping->derives ||
         kith_restorer_check(restorer, kith_build_finish(world, &build, data)))) {
        return true;
    }
    kith_build_undo(world, &build, data, false);
    return false;
}

void kith_restore_skip(kith_restorer *restorer, const kith_restore_step *step) {
    KITH_ASSERT(step->outcome != KITH_OUTCOME_BUILT);
    static const char *const kinds[] = {"component", "relation", "link"};
    kith_decoder *decoder = &restorer->file.decoder;
    kith_losses *losses = &decoder->losses;
    const kith_saved_component *saved = step->match->saved;
    const char *name = saved->type->name;
    const bool has_values = kith_skip_values(decoder, saved);
    losses->component = NULL;
    if (step->outcome == KITH_OUTCOME_TYPE_GONE) {
        kith_record_loss(losses, "unknown-component", "the %s '%s' no longer exists",
                         kinds[saved->kind], name);
    } else if (step->source) {
        record_missing_source(losses, step, step->outcome);
    } else {
        /* What play never touched just follows the patch. */
        (has_values ? kith_record_loss : kith_record_warning)(
            losses, "missing-component", "'%s' no longer has the %s '%s'", losses->definition,
            kinds[saved->kind], name);
    }
}
