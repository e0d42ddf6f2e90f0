#include "persist/restore/entities.h"

#include "base/text/utf8.h"
#include "persist/restore/lost.h"
#include "persist/restore/modes.h"
#include "persist/restore/moved.h"
#include "persist/restore/recipe.h"
#include "world/entity/pending.h"
#include "world/graph/uid.h"

void kith_restore_set_subject(kith_restorer *restorer, uint32_t position) {
    kith_save_file *file = &restorer->file;
    kith_losses *losses = &file->decoder.losses;
    losses->component = losses->field = NULL;
    if (position < file->decoder.entity_count) {
        const kith_saved_entity *saved = &file->entities[position];
        const kith_saved_definition *definition = file->groups[saved->group].definition;
        losses->definition = definition ? definition->id->text : NULL;
        losses->uid = kith_saved_uid(file, saved);
    }
}

static kith_entity referred_to(const kith_restorer *restorer, uint32_t reference) {
    const kith_decoder *decoder = &restorer->file.decoder;
    if (reference < KITH_REFERENCE_FIRST) {
        return (kith_entity){0};
    }
    const size_t position = reference - KITH_REFERENCE_FIRST;
    KITH_ASSERT(position < decoder->entity_count + decoder->outside_count);
    return position < decoder->entity_count ? restorer->restored.items[position].entity
                                            : restorer->outside[position - decoder->entity_count];
}

kith_entity kith_restore_reference(kith_restorer *restorer, uint32_t reference) {
    const kith_entity entity = referred_to(restorer, reference);
    if (reference != KITH_REFERENCE_NULL && kith_entity_is_null(entity)) {
        kith_record_lost_reference(&restorer->file.decoder.losses);
    }
    return entity;
}

/* Before the save's own entities get their UIDs. */
static void find_outside(kith_restorer *restorer) {
    kith_save_file *file = &restorer->file;
    const size_t count = file->decoder.outside_count;
    restorer->outside = kith_decoder_allocate(&file->decoder, count, sizeof(kith_entity));
    for (size_t i = 0; restorer->outside && i < count; i++) {
        const kith_entity entity = kith_uid_find(restorer->world, file->outside[i]);
        restorer->outside[i] = kith_is_alive(restorer->world, entity) ? entity : (kith_entity){0};
    }
}

/* Adds one to `restored`, with no entity yet. */
static bool add_restored(kith_restorer *restorer, const kith_entity_static_data *definition,
                         uint32_t parent, uint32_t home) {
    kith_decoder *decoder = &restorer->file.decoder;
    const kith_restored_entity restored = {.parent = parent, .home = home};
    return kith_input_allocated(&decoder->in,
                                kith_saved_tree_add(&restorer->tree, definition, parent) &&
                                    KITH_PUSH(decoder->allocator, &restorer->restored, restored));
}

/* Gives the last of them its entity. A NULL recipe is a failure that has been noted. */
static void prepare_entity(kith_restorer *restorer, const kith_recipe *recipe, kith_entity parent,
                           const char *name) {
    kith_world *world = restorer->world;
    kith_restored_entity *restored = &restorer->restored.items[restorer->restored.count - 1];
    if (!recipe || !kith_restorer_ok(restorer)) {
        return;
    }
    const kith_static_id id =
        recipe->definition ? recipe->definition->data->id : (kith_static_id){0};
    if (!kith_restorer_check(restorer,
                             kith_entity_prepare(world, &recipe->image, id, &restored->entity))) {
        return;
    }
    restored->recipe = recipe;
    if ((name || parent.bits) && kith_restorer_check(restorer, kith_nodes_reserve(world, 2))) {
        const uint32_t above = parent.bits ? kith_node_ensure(world, parent) : 0;
        const uint32_t node = kith_node_take(world, restored->entity);
        kith_node_at(world, node)->label.name = name;
        if (above) {
            kith_node_attach(world, node, above);
        }
    }
}

static const char *saved_name(kith_restorer *restorer, const kith_saved_entity *saved,
                              const kith_entity_static_data *definition) {
    kith_decoder *decoder = &restorer->file.decoder;
    if (saved->name == KITH_SAVED_NAME_NONE) {
        return NULL;
    }
    if (saved->name == KITH_SAVED_NAME_DEFINED && definition && definition->child_name) {
        return definition->child_name;
    }
    if (saved->name == KITH_SAVED_NAME_DEFINED) {
        /* It is no longer a child's instance, and keeps the name that it had. */
        const char *name =
            strrchr(restorer->file.groups[saved->group].definition->id->text, '/') + 1;
        kith_input_require(&decoder->in, !kith_child_name_problem(name, strlen(name)),
                           "a child's name is not valid");
        return kith_decoder_intern(
            decoder, &(kith_file_string){.text = name, .length = (uint32_t)strlen(name)});
    }
    return kith_decoder_intern(decoder, &decoder->strings[saved->name - KITH_SAVED_NAME_DEFINED]);
}

/* As in a reload, a parent gains no child under a name that play has used there. */
static void stand_in_for_gained(kith_restorer *restorer, uint32_t position, uint32_t parent,
                                const char *name) {
    kith_saved_tree *tree = &restorer->tree;
    const kith_definition_match *match = restorer->restored.items[parent].recipe->definition;
    if (!match || tree->members.items[position].parent != KITH_NOBODY) {
        return;
    }
    const uint32_t child = kith_saved_tree_child_position(tree, match->data, name, strlen(name));
    if (child != KITH_NOBODY && !match->knew_child[child]) {
        kith_saved_tree_set_child(tree, parent, child, position);
    }
}

/* What a saved entity is restored as. */
typedef struct fate {
    bool skipped, fell_back;
    const kith_entity_static_data *definition;
} fate;

/* A child under its own parent falls back only along with that parent. Otherwise the parent's
 * definition has dropped it, and may have gained the same child under another name. */
static bool may_fall_back(const kith_restorer *restorer, uint32_t position) {
    const kith_saved_entity *saved = &restorer->file.entities[position];
    const kith_saved_fallback *fallback = &restorer->file.groups[saved->group].fallback;
    if (!fallback->exists || fallback->needed || !kith_was_own_child(&restorer->file, position)) {
        return fallback->exists;
    }
    const uint32_t parent = saved->parent - KITH_REFERENCE_FIRST;
    const kith_recipe *above = restorer->restored.items[parent].recipe;
    return !restorer->file.groups[restorer->file.entities[parent].group].fallback.exists ||
           (above && above->fell_back);
}

static const kith_entity_static_data *in_saved_modes(kith_restorer *restorer,
                                                     const kith_saved_definition *saved,
                                                     const kith_entity_static_data *today) {
    return today && saved->modes.count ? kith_restore_modes(restorer, saved, today) : today;
}

static fate find_fate(kith_restorer *restorer, uint32_t position) {
    const kith_saved_group *group = &restorer->file.groups[restorer->file.entities[position].group];
    const kith_saved_definition *was = group->definition;
    kith_losses *losses = &restorer->file.decoder.losses;
    const kith_entity_static_data *definition = was ? kith_match_id(restorer, was->id) : NULL;
    if (!was || (definition && (!definition->abstract || was->abstract))) {
        return (fate){.definition = in_saved_modes(restorer, was, definition)};
    }
    const char *cause = definition ? "is now abstract" : "no longer exists";
    const kith_saved_definition *base = group->fallback.base;
    definition = base ? kith_match_id(restorer, base->id) : NULL;
    if ((base && !definition) || !may_fall_back(restorer, position)) {
        kith_record_loss(losses, "unknown-definition", "the definition '%s' %s", was->id->text,
                         cause);
        return (fate){.skipped = true};
    }
    if (!group->fallback.needed) {
        kith_record_warning(losses, "fallback", "the definition '%s' %s, so its instance %s%s%s",
                            was->id->text, cause,
                            definition ? "becomes one of '" : "has no definition",
                            definition ? definition->name : "", definition ? "'" : "");
    }
    return (fate){.fell_back = true, .definition = in_saved_modes(restorer, base, definition)};
}

/* What was beneath a skipped entity moves up, as in a reload. */
static uint32_t staying_parent(const kith_restorer *restorer, uint32_t reference) {
    if (reference < KITH_REFERENCE_FIRST) {
        return KITH_NOBODY;
    }
    const kith_restored_entity *parent =
        &restorer->restored.items[reference - KITH_REFERENCE_FIRST];
    return parent->recipe ? reference - KITH_REFERENCE_FIRST : parent->parent;
}

/* For an entity with none above it in the restore: the parent that it gets in the world, if any. */
static kith_entity find_host(kith_restorer *restorer, uint32_t position) {
    const kith_entity host = restorer->options.parent.bits
                                 ? restorer->options.parent
                                 : referred_to(restorer, restorer->restored.items[position].above);
    if (!host.bits && restorer->file.entities[position].parent != KITH_REFERENCE_NULL) {
        kith_record_lost_reference(&restorer->file.decoder.losses);
    }
    return host;
}

static void prepare_saved(kith_restorer *restorer, uint32_t position) {
    const kith_saved_entity *saved = &restorer->file.entities[position];
    kith_restore_set_subject(restorer, position);
    const fate found = find_fate(restorer, position);
    const uint32_t above = staying_parent(restorer, saved->parent);
    const bool own = kith_was_own_child(&restorer->file, position);
    if (!add_restored(restorer, found.definition, above,
                      own ? restorer->restored.items[saved->parent - KITH_REFERENCE_FIRST].home
                          : position)) {
        return;
    }
    if (above == KITH_NOBODY) {
        restorer->restored.items[position].above =
            saved->parent < KITH_REFERENCE_FIRST
                ? kith_saved_extras_at(&restorer->file, position)->host
                : restorer->restored.items[saved->parent - KITH_REFERENCE_FIRST].above;
    }
    kith_note_moved_children(restorer, position);
    if (found.skipped) {
        return;
    }
    const kith_entity parent = above == KITH_NOBODY ? find_host(restorer, position)
                                                    : restorer->restored.items[above].entity;
    const char *name = saved_name(restorer, saved, found.definition);
    prepare_entity(restorer,
                   kith_group_recipe(restorer, saved->group, found.definition, found.fell_back),
                   parent, name);
    if (kith_restorer_ok(restorer) && !(own && kith_offer_moved(restorer, position)) && name &&
        above != KITH_NOBODY) {
        stand_in_for_gained(restorer, position, above, name);
    }
}

/* The node of a definition's child, if that stands under its parent; else 0. */
static uint32_t node_of_child(const kith_restorer *restorer, uint32_t parent, size_t child) {
    const kith_world *world = restorer->world;
    const kith_restored_entity *restored = restorer->restored.items;
    const uint32_t member = *kith_saved_tree_child(&restorer->tree, parent, child);
    return member != KITH_NOBODY && restored[member].recipe && restored[member].parent == parent
               ? kith_node_of(world, restored[member].entity)
               : 0;
}

static bool lists_unsaved(const kith_registry *registry, const kith_entity_static_data *child) {
    const kith_component_static_data *tag = kith_static_data_find(child, KITH_UNSAVED_NAME);
    return tag && tag->type == kith_type_unsaved(registry);
}

/* Each joins `restored`, and so comes to get its own children in turn. An unsaved one is not new to
 * its parent, so it takes its place among the definition's. */
static void prepare_gained_children(kith_restorer *restorer, uint32_t position) {
    const kith_restored_entity parent = restorer->restored.items[position];
    const kith_definition_match *match = parent.recipe ? parent.recipe->definition : NULL;
    uint32_t previous = 0;
    for (size_t i = 0; match && i < match->data->child_count && kith_restorer_ok(restorer); i++) {
        const kith_entity_static_data *child = match->data->children[i];
        const bool gained = !match->knew_child[i] &&
                            *kith_saved_tree_child(&restorer->tree, position, i) == KITH_NOBODY &&
                            !kith_take_moved(restorer, position, i) &&
                            !kith_went_with_lost(restorer, position, child) &&
                            add_restored(restorer, child, position, parent.home);
        if (gained) {
            const kith_recipe *recipe = kith_fresh_recipe(restorer, child);
            prepare_entity(restorer, recipe, parent.entity, child->child_name);
        }
        const uint32_t node = kith_restorer_ok(restorer) ? node_of_child(restorer, position, i) : 0;
        if (gained && node && lists_unsaved(restorer->world->registry, child)) {
            kith_node_move_behind(restorer->world, node, previous);
        }
        previous = node ? node : previous;
    }
}

static void report_taken(kith_restorer *restorer, uint32_t first, size_t count) {
    const kith_persist_call *call = &restorer->call->persist;
    const kith_losses *place = &restorer->file.decoder.losses;
    char times[KITH_TIMES_SIZE];
    kith_restore_set_subject(restorer, first);
    kith_input_fail(&restorer->file.decoder.in,
                    kith_persist_call_fail(call, KITH_ERROR_PRESENT, "duplicate-uid",
                                           "a saved UID is already in the world%s",
                                           kith_times(count, times)));
    kith_hint_entity(call, count > 1 ? "first in" : "in", place->definition, place->uid);
}

/* Only on the way to an error, or for an entity that is being despawned, so a search will do. */
static bool is_restored(const kith_restorer *restorer, kith_entity entity) {
    for (size_t i = kith_is_alive(restorer->world, entity) ? 0 : restorer->restored.count; i--;) {
        if (kith_entity_equal(restorer->restored.items[i].entity, entity)) {
            return true;
        }
    }
    return false;
}

static void assign_saved_uids(kith_restorer *restorer) {
    kith_world *world = restorer->world;
    kith_decoder *decoder = &restorer->file.decoder;
    uint32_t first_taken = 0;
    size_t taken = 0;
    for (uint32_t i = 0; i < decoder->entity_count && kith_restorer_ok(restorer); i++) {
        const kith_entity entity = restorer->restored.items[i].entity;
        const kith_uid uid = kith_saved_uid(&restorer->file, &restorer->file.entities[i]);
        if (kith_entity_is_null(entity) || kith_uid_is_null(uid)) {
            continue;
        }
        const kith_entity owner = kith_uid_find(world, uid);
        if (kith_entity_is_null(owner)) {
            kith_restorer_check(restorer, kith_uid_assign(world, entity, uid));
        } else if (is_restored(restorer, owner)) {
            kith_input_refuse(&decoder->in, "two entities have the same UID");
        } else if (taken++ == 0) {
            first_taken = i;
        }
    }
    if (taken && !restorer->options.fresh_uids && kith_restorer_ok(restorer)) {
        report_taken(restorer, first_taken, taken);
    }
}

/* After the saved ones, so that a seeded world cannot deal one of those. */
static void assign_fresh_uids(kith_restorer *restorer) {
    kith_world *world = restorer->world;
    for (size_t i = 0; i < restorer->restored.count && kith_restorer_ok(restorer); i++) {
        const kith_restored_entity *restored = &restorer->restored.items[i];
        if (restored->recipe && restored->recipe->has_uid &&
            kith_uid_is_null(kith_uid_of(world, restored->entity))) {
            kith_restorer_check(restorer, kith_uid_assign(world, restored->entity, (kith_uid){0}));
        }
    }
}

void kith_restore_entities(kith_restorer *restorer) {
    kith_decoder *decoder = &restorer->file.decoder;
    const size_t count = decoder->entity_count;
    kith_match_children(restorer);
    find_outside(restorer);
    if (kith_input_allocated(
            &decoder->in, KITH_RESERVE(decoder->allocator, &restorer->restored, count) &&
                              KITH_RESERVE(decoder->allocator, &restorer->tree.members, count))) {
        kith_restorer_check(restorer, kith_storage_reserve_handles(restorer->world, count, false));
    }
    for (uint32_t i = 0; i < count && kith_restorer_ok(restorer); i++) {
        prepare_saved(restorer, i);
    }
    kith_restore_lost(restorer);
    for (uint32_t i = 0; i < restorer->restored.count && kith_restorer_ok(restorer); i++) {
        prepare_gained_children(restorer, i);
    }
    assign_saved_uids(restorer);
    assign_fresh_uids(restorer);
}
