/* Checks that all the world shows is what the reference holds. */
#include "model/model.h"
#include "world/validate.h"

int64_t number_in(int part, const void *value) {
    if (part == ANCHOR) {
        return anchor_number(value);
    }
    return part == SCORE || part == OWES ? ((const Score *)value)->points
                                         : *((const Sound *)value)->voice;
}

static void compare_parts(model *self, int who) {
    kith_world *world = self->game.world;
    const twin *known = twin_at(self, who);
    size_t count = 0;
    for (int part = 0; part < PART_COUNT; part++) {
        const kith_component component = self->components[part];
        const bool has = has_part(self, who, part);
        count += has;
        assert_int_equal(kith_has(world, known->handle, component), has);
        if (part < PLAIN_COUNT) {
            const void *stored = kith_try_get(world, known->handle, component);
            assert_int_equal(stored != NULL, has);
            assert_true(!stored || part > ANCHOR || number_in(part, stored) == known->values[part]);
            assert_int_equal(kith_is_broadcaster(world, known->handle, component),
                             has && known->broadcasts[part]);
        }
    }
    assert_int_equal(kith_components(world, known->handle, NULL, 0), count);
}

static void compare_uid(model *self, int who) {
    twin *known = twin_at(self, who);
    const kith_uid uid = kith_uid_of(self->game.world, known->handle);
    assert_int_equal(kith_uid_is_null(uid), !known->has[IDENTIFIER]);
    assert_true(kith_uid_is_null(known->uid) || kith_uid_equal(known->uid, uid));
    known->uid = uid;
    assert_entity(kith_uid_find(self->game.world, uid),
                  known->has[IDENTIFIER] ? known->handle : NO_ENTITY);
}

static void compare_pairs_from(model *self, int who, int part) {
    kith_world *world = self->game.world;
    const kith_entity source = handle_of(self, who);
    const kith_component component = self->components[part];
    kith_entity targets[MOST_PAIRS];
    void *objects[MOST_PAIRS];
    const size_t count = part == BODY
                             ? kith_linked_objects(world, source, component, objects, MOST_PAIRS)
                             : kith_targets(world, source, component, targets, MOST_PAIRS);
    size_t next = 0;
    for (const pair *known = self->now.pairs; known < self->now.pairs + self->now.pair_count;
         known++) {
        if (known->source != who || known->part != part) {
            continue;
        }
        assert_true(next < count);
        if (part == BODY) {
            assert_ptr_equal(objects[next], &self->objects[known->other]);
        } else {
            assert_entity(targets[next], handle_of(self, known->other));
            assert_true(!is_alive(self, known->other) ||
                        number_in(part, kith_relation_data(world, source, component,
                                                           targets[next])) == known->value);
        }
        next++;
    }
    assert_int_equal(next, count);
}

/* When an entity that is being cleaned up leaves the lists of others is not promised. */
static size_t keep_living(model *self, kith_entity *entities, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (self->despawn_depth == 0 || kith_alive(self->game.world, entities[i])) {
            entities[kept++] = entities[i];
        }
    }
    return kept;
}

static void compare_pairs_to(model *self, int other, int part) {
    kith_world *world = self->game.world;
    const kith_component component = self->components[part];
    kith_entity sources[MOST_PAIRS];
    const size_t count = keep_living(
        self, sources,
        part == BODY
            ? kith_linked_entities(world, component, &self->objects[other], sources, MOST_PAIRS)
            : kith_sources(world, component, handle_of(self, other), sources, MOST_PAIRS));
    size_t next = 0;
    for (const pair *known = self->now.pairs; known < self->now.pairs + self->now.pair_count;
         known++) {
        if (known->other == other && known->part == part && is_alive(self, known->source)) {
            assert_true(next < count);
            assert_entity(sources[next++], handle_of(self, known->source));
        }
    }
    assert_int_equal(next, count);
}

static void compare_family(model *self, int who) {
    const twin *known = twin_at(self, who);
    if (known->parent == NOBODY || is_alive(self, known->parent)) {
        assert_entity(kith_parent(self->game.world, known->handle), handle_of(self, known->parent));
    } else {
        assert_true(known->phase != ALIVE || twin_at(self, known->parent)->phase != GONE);
    }
    kith_entity children[MOST_TWINS];
    size_t count = keep_living(
        self, children, kith_children(self->game.world, known->handle, children, MOST_TWINS));
    for (size_t i = 0; i < count; i++) {
        const twin *child = twin_at(self, find_twin(self, children[i]));
        assert_int_equal(child->parent, who);
        assert_true(i == 0 ||
                    twin_at(self, find_twin(self, children[i - 1]))->adopted < child->adopted);
    }
    for (int child = 0; child < self->now.twin_count; child++) {
        count -= twin_at(self, child)->parent == who && is_alive(self, child);
    }
    assert_int_equal(count, 0);
}

static void compare_resources(model *self) {
    int voices = 0;
    int retained = 0;
    size_t living = 0;
    for (int who = 0; who < self->now.twin_count; who++) {
        voices += has_part(self, who, SOUND) + has_part(self, who, ANCHOR);
        living += is_alive(self, who);
    }
    for (int i = 0; i < self->now.pair_count; i++) {
        voices += self->now.pairs[i].part == HEARS;
        retained += self->now.pairs[i].part == BODY;
    }
    assert_int_equal(self->game.voices, voices);
    assert_int_equal(self->game.retained, retained);
    assert_int_equal(kith_world_measure(self->game.world).entities, living);
}

void compare(model *self) {
    kith_world *world = self->game.world;
    assert_valid_world(world);
    for (int who = 0; who < self->now.twin_count; who++) {
        const twin *known = twin_at(self, who);
        assert_int_equal(kith_alive(world, known->handle), is_alive(self, who));
        if (known->phase == GONE) {
            assert_no_entity(kith_uid_find(world, known->uid));
            continue;
        }
        compare_parts(self, who);
        if (!is_alive(self, who)) {
            continue;
        }
        assert_int_equal(kith_static_id_of(world, known->handle).index,
                         self->ids[known->origin].index);
        assert_int_equal(kith_enabled(world, known->handle), !known->hidden);
        assert_int_equal(kith_disabled_itself(world, known->handle), known->disabled);
        compare_uid(self, who);
        compare_family(self, who);
        for (int part = OWES; part <= HEARS; part++) {
            compare_pairs_from(self, who, part);
            compare_pairs_to(self, who, part);
        }
        compare_pairs_from(self, who, BODY);
    }
    for (int object = 0; object < OBJECT_COUNT; object++) {
        compare_pairs_to(self, object, BODY);
    }
    if (self->despawn_depth == 0 && self->warning_depth == 0) {
        compare_resources(self);
    }
}
