#include "persist/restore/pairs.h"

#include "persist/restore/entities.h"
#include "persist/restore/former_builder.h"
#include "persist/restore/hook.h"
#include "persist/restore/lost.h"
#include "persist/restore/memos.h"
#include "persist/restore/values.h"

#include <kith/relations.h>

static bool is_related(const kith_restorer *restorer, const kith_restore_step *step,
                       uint32_t holder, kith_entity target) {
    const kith_world *world = restorer->world;
    const uint32_t to = kith_node_of(world, target);
    return to && kith_pair_find(world, kith_node_of(world, restorer->restored.items[holder].entity),
                                step->part.type->handle, to);
}

/* The holder's pair that leaves no room for another of an exclusive relation, or 0. */
static uint32_t rival_pair(const kith_restorer *restorer, const kith_component_type *type,
                           uint32_t holder) {
    const kith_world *world = restorer->world;
    return type->info.exclusive
               ? kith_pair_first(world,
                                 kith_node_of(world, restorer->restored.items[holder].entity),
                                 type->handle)
               : 0;
}

static bool reserve_pair(kith_restorer *restorer) {
    return kith_restorer_check(restorer, kith_nodes_reserve(restorer->world, 2)) &&
           kith_restorer_check(restorer, kith_pairs_reserve(restorer->world, 1));
}

static void relate(kith_restorer *restorer, const kith_restore_step *step, uint32_t holder,
                   kith_entity target) {
    kith_world *world = restorer->world;
    const kith_component_type *type = step->part.type;
    if (!reserve_pair(restorer)) {
        return;
    }
    void *data = type->info.size ? kith_pair_data_allocate(world, type) : NULL;
    if (kith_input_allocated(&restorer->file.decoder.in, data || type->info.size == 0) &&
        kith_restore_value(restorer, step, holder, data ? data : world->nothing)) {
        const uint32_t from = kith_node_ensure(world, restorer->restored.items[holder].entity);
        kith_pair_insert(world, from, type->handle, kith_node_ensure(world, target), data);
    } else {
        kith_pair_data_free(world, data);
    }
}

static kith_restore_step relation_step(const kith_restorer *restorer, const kith_saved_pair *pair,
                                       const kith_component_match *match) {
    const kith_recipe *recipe = restorer->restored.items[pair->holder].recipe;
    kith_restore_step step = {.match = match,
                              .part = kith_default_part(match->type),
                              .takes_overrides = recipe->fell_back};
    if (pair->defined && !recipe->fell_back) {
        const uint32_t today = recipe->definition->relations[pair->defined - 1];
        step = kith_defined_step(restorer, match,
                                 today ? &recipe->definition->relation_parts[today - 1] : NULL);
    }
    if (pair->defined && restorer->file.decoder.version > 1) {
        kith_follow_builder(kith_pair_builder(&restorer->file, pair),
                            recipe->fell_back || kith_saved_everything(restorer), &step);
    }
    return step;
}

static void restore_relation(kith_restorer *restorer, const kith_saved_pair *pair,
                             const kith_component_match *match) {
    kith_decoder *decoder = &restorer->file.decoder;
    const kith_restore_step step = relation_step(restorer, pair, match);
    const kith_entity target = kith_restore_reference(restorer, pair->target);
    if (kith_entity_is_null(target)) {
        kith_skip_values(decoder, match->saved);
    } else if (step.outcome != KITH_OUTCOME_BUILT) {
        kith_restore_skip(restorer, &step);
    } else if (is_related(restorer, &step, pair->holder, target)) {
        /* Two saved relations may have become one. */
        kith_skip_values(decoder, match->saved);
        kith_record_loss(&decoder->losses, "duplicate-key", "the entity has that pair already");
    } else {
        const uint32_t rival = rival_pair(restorer, step.part.type, pair->holder);
        if (rival) {
            kith_pair_remove(restorer->world, rival);
            kith_record_loss(&decoder->losses, "duplicate-key",
                             "the relation is exclusive, so only an entity's newest pair stays");
        }
        relate(restorer, &step, pair->holder, target);
    }
}

/* Room comes first, so that an object which the hook has made is always linked, and so released. */
static void restore_link(kith_restorer *restorer, uint32_t holder,
                         const kith_component_type *type) {
    kith_world *world = restorer->world;
    kith_decoder *decoder = &restorer->file.decoder;
    if (!reserve_pair(restorer) ||
        !kith_input_allocated(
            &decoder->in, kith_table_reserve(&world->allocator, &world->graph.object_index, 1))) {
        return;
    }
    const kith_build build = kith_restore_build(restorer, kith_default_part(type), holder);
    void *object = NULL;
    const bool found = kith_restore_run_hook(restorer, &build, (void *)&object) && object;
    if (found && !kith_linked(world, build.entity, type->handle, object)) {
        kith_restorer_check(restorer, kith_pair_link(world, build.entity, type, object));
    } else if (!found && kith_restorer_ok(restorer)) {
        kith_record_warning(&decoder->losses, "lost-reference", "%s",
                            type->restore ? "the restore hook gave no object"
                                          : "the link has no restore hook, and is left out");
    }
}

static void restore_pair(kith_restorer *restorer, const kith_saved_pair *pair) {
    kith_decoder *decoder = &restorer->file.decoder;
    const kith_component_match *match = kith_match_component(restorer, pair->component);
    if (!match) {
        return;
    }
    kith_restore_set_subject(restorer, pair->holder);
    decoder->losses.component = match->saved->type->name;
    if (!restorer->restored.items[pair->holder].recipe) {
        kith_skip_values(decoder, match->saved);
    } else if (!match->type) {
        kith_restore_skip(restorer,
                          &(kith_restore_step){.outcome = KITH_OUTCOME_TYPE_GONE, .match = match});
    } else if (match->saved->kind == KITH_SAVED_LINK) {
        restore_link(restorer, pair->holder, match->type);
    } else {
        restore_relation(restorer, pair, match);
    }
}

/* Unless play has had its say: by making it, removing it, or choosing another of an exclusive one.
 */
static void gain_pair(kith_restorer *restorer, const kith_restore_step *step, uint32_t holder,
                      kith_entity target) {
    const kith_memo_key key = {KITH_MEMO_PAIR, step->part.type->handle, target.bits};
    const uint64_t change =
        kith_memo_get(restorer->world, restorer->restored.items[holder].entity, key);
    if (is_related(restorer, step, holder, target)) {
        kith_restore_memo(restorer, holder, key, KITH_GAME_ADDED);
    } else if (change != KITH_GAME_REMOVED && !rival_pair(restorer, step->part.type, holder)) {
        relate(restorer, step, holder, target);
    }
}

static void relate_gained(kith_restorer *restorer, uint32_t holder) {
    const kith_recipe *recipe = restorer->restored.items[holder].recipe;
    const kith_definition_match *match = recipe ? recipe->definition : NULL;
    for (size_t i = 0; match && i < match->data->relation_count && kith_restorer_ok(restorer);
         i++) {
        const kith_relation_static_data *relation = &match->data->relations[i];
        const uint32_t position =
            match->knew_relation[i]
                ? KITH_NOBODY
                : kith_saved_tree_follow(&restorer->tree, holder, relation->target);
        if (position == KITH_NOBODY) {
            continue;
        }
        const kith_entity target = restorer->restored.items[position].entity;
        const kith_restore_step step = {.part = match->relation_parts[i], .follows_paths = true};
        if (step.part.type) {
            gain_pair(restorer, &step, holder, target);
        }
    }
}

/* Whether the holder's definition has dropped that relation of its record, counted from 1. */
static bool is_dropped(const kith_restorer *restorer, uint32_t holder, uint32_t defined) {
    const kith_recipe *recipe = restorer->restored.items[holder].recipe;
    return defined && recipe && !recipe->fell_back && !recipe->definition->relations[defined - 1];
}

/* Where a path of the holder's saved definition leads today, through renames and moves. */
static uint32_t follow_saved_path(kith_restorer *restorer, uint32_t holder, const char *path) {
    kith_decoder *decoder = &restorer->file.decoder;
    const char *start = kith_saved_definition_at(&restorer->file, holder)->id->text;
    kith_text scratch = {.allocator = decoder->allocator};
    const char *id =
        kith_static_id_name(decoder->registry, kith_follow_target(restorer, &scratch, start, path));
    kith_input_allocated(&decoder->in, !scratch.failed);
    kith_text_release(&scratch);
    return id ? kith_saved_tree_find(&restorer->tree, holder, id) : KITH_NOBODY;
}

/* Play removed them first, so they stay away should the definition regain them. */
static void note_removed(kith_restorer *restorer, uint32_t holder, const kith_numbering *had) {
    const kith_saved_definition *saved = kith_saved_definition_at(&restorer->file, holder);
    const kith_entity_static_data *data = restorer->tree.members.items[holder].definition;
    const size_t most = saved && data ? KITH_MOST_DROPPED + data->relation_count : 0;
    for (uint32_t i = 0; i < most && i < saved->relation_count; i++) {
        if (!is_dropped(restorer, holder, i + 1) || kith_numbering_find(had, holder, i + 1)) {
            continue;
        }
        const kith_component_match *match =
            kith_match_component(restorer, saved->relations[i].component);
        const uint32_t target = follow_saved_path(restorer, holder, saved->relations[i].target);
        if (match && match->type && target != KITH_NOBODY) {
            const kith_memo_key key = {KITH_MEMO_PAIR, match->type->handle,
                                       restorer->restored.items[target].entity.bits};
            kith_restore_memo(restorer, holder, key, KITH_GAME_REMOVED);
        }
    }
}

void kith_restore_pairs(kith_restorer *restorer) {
    kith_decoder *decoder = &restorer->file.decoder;
    const size_t count = kith_read_pair_count(&restorer->file);
    kith_numbering dropped = {0}; /* the saved pairs whose relation is: by holder and position */
    kith_saved_pair pair;
    for (size_t i = 0; i < count && kith_read_pair(&restorer->file, &pair); i++) {
        restore_pair(restorer, &pair);
        if (restorer->drops_relations && is_dropped(restorer, pair.holder, pair.defined)) {
            kith_input_allocated(&decoder->in, kith_numbering_add(decoder->allocator, &dropped,
                                                                  pair.holder, pair.defined) != 0);
        }
    }
    for (uint32_t i = 0; i < restorer->restored.count && kith_restorer_ok(restorer); i++) {
        relate_gained(restorer, i);
        if (restorer->drops_relations && i < decoder->entity_count) {
            note_removed(restorer, i, &dropped);
        }
    }
    kith_numbering_release(decoder->allocator, &dropped);
}
