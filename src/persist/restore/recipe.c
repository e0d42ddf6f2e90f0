#include "persist/restore/recipe.h"

#include "persist/restore/former_builder.h"
#include "registry/registry.h"
#include "registry/revision.h"

kith_restore_step kith_defined_step(const kith_restorer *restorer,
                                    const kith_component_match *match,
                                    const kith_part *defined_or_null) {
    if (!match->type) {
        return (kith_restore_step){.outcome = KITH_OUTCOME_TYPE_GONE, .match = match};
    }
    if (defined_or_null) {
        return (kith_restore_step){.match = match, .part = *defined_or_null, .follows_paths = true};
    }
    /* A save of everything does not need the static data. */
    return (kith_restore_step){.outcome = kith_saved_everything(restorer) ? KITH_OUTCOME_BUILT
                                                                          : KITH_OUTCOME_DROPPED,
                               .match = match,
                               .part = kith_default_part(match->type)};
}

static kith_restore_step source_step(kith_restorer *restorer, const kith_component_match *match,
                                     kith_file_string *id) {
    const kith_world *world = restorer->world;
    const kith_entity_static_data *source = kith_match_id(restorer, id);
    kith_part part;
    const kith_status status =
        kith_part_find(world->registry, world->components, source, match->type->handle, &part);
    kith_input_allocated(&restorer->file.decoder.in, status != KITH_ERROR_MEMORY);

    kith_restore_step step = kith_defined_step(restorer, match, status == KITH_OK ? &part : NULL);
    step.follows_paths = false;
    step.source = id->text;
    step.note.source = status == KITH_OK ? id->id : step.note.source;
    step.outcome =
        step.outcome == KITH_OUTCOME_DROPPED && !source ? KITH_OUTCOME_SOURCE_GONE : step.outcome;
    return step;
}

/* Also one that a reload has deleted, which kith_unapply still takes. Null if never loaded. */
static kith_static_id known_source(kith_restorer *restorer, kith_file_string *id) {
    const kith_registry *registry = restorer->world->registry;
    const kith_static_id named = {kith_dictionary_find(&registry->id_names, id->text, id->length)};
    const kith_static_id found =
        kith_match_id(restorer, id) ? id->id : kith_static_id_current(registry, named);
    return kith_static_data_last(registry, found) ? found : (kith_static_id){0};
}

/* What its source can no longer give comes from the entity's definition, as after kith_unapply. */
static void give_back(kith_restore_step *step, const kith_part *defined_or_null) {
    if (step->outcome != KITH_OUTCOME_BUILT && defined_or_null) {
        step->source_outcome = step->outcome;
        step->outcome = KITH_OUTCOME_BUILT;
        step->part = *defined_or_null;
        step->follows_paths = true;
    }
}

static kith_restore_step saved_step(kith_restorer *restorer,
                                    const kith_definition_match *definition,
                                    const kith_saved_part *saved,
                                    const kith_component_match *match) {
    const kith_component_type *type = match->type;
    if (!type) {
        return kith_defined_step(restorer, match, NULL);
    }
    const kith_part *defined =
        definition ? kith_part_among(definition->parts, definition->part_count, type) : NULL;
    kith_restore_step step = saved->source ? source_step(restorer, match, saved->source)
                                           : kith_defined_step(restorer, match, defined);
    /* What has all its fields in the save needs no static data, and a UID outlasts any patch. */
    const bool baseless = saved->basis == KITH_BASIS_ADDED || saved->basis == KITH_BASIS_LEFTOVER;
    if (baseless || type->handle.index == KITH_IDENTIFIER_INDEX) {
        step.outcome = KITH_OUTCOME_BUILT;
    }
    /* Version 1 is older than kith_apply, so there a source never hides the entity's own. */
    const bool applied = saved->source && restorer->file.decoder.version > 1;
    if (applied) {
        give_back(&step, defined);
    }
    if (!baseless || saved->builder) {
        kith_follow_builder(saved->builder, baseless || kith_saved_everything(restorer), &step);
    }
    if (applied && step.source_outcome == KITH_OUTCOME_BUILT) {
        step.note.source = known_source(restorer, saved->source);
    }
    step.note.flipped = saved->broadcasting != KITH_BROADCASTING_AS_BOUND &&
                        (saved->broadcasting == KITH_BROADCASTING_ON) != type->broadcaster;
    return step;
}

static bool had_component(const kith_saved_definition *definition, uint32_t component) {
    for (size_t i = 0; definition && i < definition->component_count; i++) {
        if (definition->components[i] == component) {
            return true;
        }
    }
    return false;
}

/* What the child had and its base did not, or built in another way, is in the save whole. */
static kith_restore_step fallback_step(kith_restorer *restorer, const kith_definition_match *base,
                                       const kith_saved_group *group, kith_saved_part saved,
                                       const kith_component_match *match) {
    const bool defined = saved.basis == KITH_BASIS_DEFINITION;
    kith_restore_step step = saved_step(restorer, base, &saved, match);
    if (defined && (step.former_builder || !had_component(group->fallback.base, saved.component))) {
        saved.basis = KITH_BASIS_ADDED;
        step = saved_step(restorer, NULL, &saved, match);
    }
    step.takes_overrides = true;
    return step;
}

static kith_restore_step *step_building(const kith_recipe *recipe,
                                        const kith_component_type *type) {
    for (size_t i = 0; i < recipe->step_count; i++) {
        if (recipe->steps[i].outcome == KITH_OUTCOME_BUILT && recipe->steps[i].part.type == type) {
            return &recipe->steps[i];
        }
    }
    return NULL;
}

/* Two saved components may have become one. The one that has its present name is kept. */
static void add_saved_step(kith_recipe *recipe, kith_restore_step step) {
    kith_restore_step *rival =
        step.outcome == KITH_OUTCOME_BUILT ? step_building(recipe, step.part.type) : NULL;
    if (rival) {
        const bool wins = strcmp(step.match->saved->type->name, step.part.type->info.name) == 0;
        (wins ? rival : &step)->outcome = KITH_OUTCOME_TYPE_GONE;
    }
    recipe->steps[recipe->step_count++] = step;
}

static void add_gained_step(kith_recipe *recipe, kith_part part) {
    if (!step_building(recipe, part.type)) {
        recipe->steps[recipe->step_count++] =
            (kith_restore_step){.part = part, .follows_paths = true};
    }
}

static kith_game_change saved_change(const kith_saved_group *group, uint32_t component) {
    for (size_t i = 0; i < group->change_count; i++) {
        if (group->changes[i].component == component) {
            return group->changes[i].change;
        }
    }
    return KITH_GAME_UNCHANGED;
}

static kith_restore_step group_step(kith_restorer *restorer, const kith_recipe *recipe,
                                    const kith_saved_group *group, kith_saved_part saved,
                                    const kith_component_match *match) {
    kith_restore_step step = recipe->fell_back
                                 ? fallback_step(restorer, recipe->definition, group, saved, match)
                                 : saved_step(restorer, recipe->definition, &saved, match);
    if (step.outcome == KITH_OUTCOME_DROPPED && saved.basis == KITH_BASIS_DEFINITION &&
        saved_change(group, saved.component) == KITH_GAME_ADDED) {
        saved.basis = KITH_BASIS_ADDED;
        step = saved_step(restorer, NULL, &saved, match);
        step.takes_overrides = true;
    }
    return step;
}

/* Keeps it only while the definition agrees. Otherwise the entity itself shows it. */
static void note_change(kith_restorer *restorer, kith_recipe *recipe, uint32_t component,
                        kith_game_change change) {
    const kith_component_match *match = kith_match_component(restorer, component);
    const kith_definition_match *definition = recipe->definition;
    if (!match || !match->type) {
        return;
    }
    const bool added = change == KITH_GAME_ADDED;
    const bool defined = kith_part_among(definition->parts, definition->part_count, match->type);
    const kith_restore_step *step = step_building(recipe, match->type);
    const bool plays_own = step && step->source_outcome == KITH_OUTCOME_BUILT;
    if (added ? defined && plays_own : !defined && !step) {
        recipe->changes[recipe->change_count++] = (kith_recipe_change){match->type->handle, change};
    }
}

/* Those that the save has, and those that a patch has brought about since. */
static void find_changes(kith_restorer *restorer, const kith_saved_group *group,
                         kith_recipe *recipe) {
    const kith_saved_definition *was = recipe->fell_back ? NULL : group->definition;
    const size_t defined = was ? was->component_count : 0;
    recipe->changes = kith_decoder_allocate(&restorer->file.decoder,
                                            group->change_count + group->part_count + defined,
                                            sizeof *recipe->changes);
    if (!recipe->changes) {
        return;
    }
    for (size_t i = 0; i < group->change_count; i++) {
        note_change(restorer, recipe, group->changes[i].component, group->changes[i].change);
    }
    for (size_t i = 0; i < group->part_count; i++) {
        const kith_saved_basis basis = group->parts[i].basis;
        if (basis == KITH_BASIS_ADDED || (basis == KITH_BASIS_LEFTOVER &&
                                          kith_static_id_is_null(recipe->steps[i].note.source))) {
            note_change(restorer, recipe, group->parts[i].component, KITH_GAME_ADDED);
        }
    }
    for (size_t i = 0; i < defined; i++) {
        if (!kith_group_has(group, was->components[i])) {
            note_change(restorer, recipe, was->components[i], KITH_GAME_REMOVED);
        }
    }
    recipe->has_memos = recipe->change_count || recipe->definition->data->active_modes;
}

static bool was_removed(kith_restorer *restorer, const kith_saved_group *group,
                        const kith_component_type *type) {
    for (size_t i = 0; i < group->change_count; i++) {
        const kith_component_match *match =
            kith_match_component(restorer, group->changes[i].component);
        if (match && match->type == type) {
            return group->changes[i].change == KITH_GAME_REMOVED;
        }
    }
    return false;
}

static bool make_image(kith_restorer *restorer, kith_recipe *recipe) {
    kith_world *world = restorer->world;
    kith_component *components =
        kith_decoder_allocate(&restorer->file.decoder, recipe->step_count, sizeof *components);
    if (!components) {
        return false;
    }
    size_t count = 0;
    for (size_t i = 0; i < recipe->step_count; i++) {
        if (recipe->steps[i].outcome == KITH_OUTCOME_BUILT) {
            components[count++] = recipe->steps[i].part.type->handle;
        }
    }
    recipe->made =
        kith_restorer_check(restorer, kith_image_make(world, &restorer->file.decoder.arena,
                                                      components, count, &recipe->image));
    if (!recipe->made) {
        return false;
    }
    for (size_t i = 0; i < recipe->step_count; i++) {
        kith_restore_step *step = &recipe->steps[i];
        if (step->outcome == KITH_OUTCOME_BUILT) {
            recipe->has_uid |= step->part.type->handle.index == KITH_IDENTIFIER_INDEX;
        }
    }
    return true;
}

static bool make_recipe(kith_restorer *restorer, const kith_saved_group *group,
                        const kith_entity_static_data *data, kith_recipe *recipe) {
    const kith_definition_match *definition =
        data ? kith_match_definition(
                   restorer, recipe->fell_back ? group->fallback.base : group->definition, data)
             : NULL;
    const size_t defined = definition ? definition->part_count : 0;
    recipe->definition = definition;
    recipe->steps = kith_decoder_allocate(&restorer->file.decoder, group->part_count + defined + 1,
                                          sizeof *recipe->steps);
    if (!recipe->steps) {
        return false;
    }
    for (size_t i = 0; i < group->part_count; i++) {
        const kith_component_match *match =
            kith_match_component(restorer, group->parts[i].component);
        if (!match) {
            return false;
        }
        add_saved_step(recipe, group_step(restorer, recipe, group, group->parts[i], match));
    }
    for (size_t i = 0; i < defined; i++) {
        if (!definition->knew_part[i] && !was_removed(restorer, group, definition->parts[i].type)) {
            add_gained_step(recipe, definition->parts[i]);
        }
    }
    if (group->has_uid) {
        add_gained_step(
            recipe, kith_default_part(kith_type_at_index(restorer->world, KITH_IDENTIFIER_INDEX)));
    }
    if (definition) {
        find_changes(restorer, group, recipe);
    }
    return make_image(restorer, recipe);
}

const kith_recipe *kith_group_recipe(kith_restorer *restorer, uint32_t group,
                                     const kith_entity_static_data *definition_or_null,
                                     bool fell_back) {
    kith_recipe *recipe = &restorer->recipes[group];
    recipe->fell_back = fell_back;
    return recipe->made ||
                   make_recipe(restorer, &restorer->file.groups[group], definition_or_null, recipe)
               ? recipe
               : NULL;
}

const kith_recipe *kith_fresh_recipe(kith_restorer *restorer,
                                     const kith_entity_static_data *definition) {
    kith_decoder *decoder = &restorer->file.decoder;
    if (!restorer->fresh_recipes) {
        restorer->fresh_recipes =
            kith_decoder_allocate(decoder, kith_static_id_limit(decoder->registry), sizeof(void *));
    }
    if (!restorer->fresh_recipes) {
        return NULL;
    }
    kith_recipe **recipe = &restorer->fresh_recipes[definition->id.index];
    if (*recipe) {
        return *recipe;
    }
    *recipe = kith_decoder_allocate(decoder, 1, sizeof **recipe);
    return *recipe && make_recipe(restorer, &(kith_saved_group){0}, definition, *recipe) ? *recipe
                                                                                         : NULL;
}
