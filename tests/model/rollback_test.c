/* Snapshot, play at random, restore, play the same: the handles, the order and the bytes are the
 * same, and what was played in between leaves no trace. */
#include "support/anchor.h"
#include "support/stage_load.h"
#include "world/validate.h"

#define SEEDS 6
#define ROUNDS 10
#define STEPS 50
#define KEPT 3

typedef struct match {
    stage game;
    kith_component anchor, health;
    kith_static_id ids[3];
    kith_query *queries[5]; /* the first visits everything */
    kith_topic shout;
    uint64_t heard;
    char objects[3];
} match;

static uint64_t mix(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * UINT64_C(0x100000001b3);
    }
    return hash;
}

/* What a value owns counts, and not where that lies. */
static uint64_t mix_value(const match *self, uint64_t hash, kith_component component,
                          const void *value) {
    const stage *game = &self->game;
    if (component.index == game->sound.index || component.index == game->hears.index) {
        return mix(hash, ((const Sound *)value)->voice, sizeof(int));
    }
    if (component.index == game->bag.index) {
        const kith_array *items = &((const Bag *)value)->items;
        return mix(hash, items->items, items->count * sizeof(int32_t));
    }
    if (component.index == self->anchor.index) {
        return hash * 31 + (uint64_t)anchor_number(value);
    }
    return mix(hash, value, kith_component_describe(game->registry, component)->size);
}

static uint64_t mix_component(match *self, uint64_t hash, kith_entity entity,
                              kith_component component) {
    kith_world *world = self->game.world;
    const kith_component_kind kind = kith_component_describe(self->game.registry, component)->kind;
    hash = mix(hash, &component, sizeof component);
    if (kind == KITH_COMPONENT_LINK) {
        void *objects[3] = {0};
        kith_linked_objects(world, entity, component, objects, 3);
        return mix(hash, objects, sizeof objects);
    }
    if (kind != KITH_COMPONENT_RELATION) {
        return mix_value(self, hash, component, kith_get(world, entity, component));
    }
    kith_entity targets[16];
    const size_t count = kith_targets(world, entity, component, targets, 16);
    for (size_t i = 0; i < count && i < 16; i++) {
        hash = mix_value(self, hash * 31 + targets[i].bits, component,
                         kith_relation_data(world, entity, component, targets[i]));
    }
    return hash;
}

static uint64_t mix_entity(match *self, uint64_t hash, kith_entity entity) {
    kith_world *world = self->game.world;
    const uint64_t facts[] = {kith_parent(world, entity).bits,
                              kith_next_sibling(world, entity).bits,
                              (uintptr_t)kith_static_data_of(world, entity),
                              kith_uid_of(world, entity).low,
                              kith_uid_find(world, kith_uid_of(world, entity)).bits,
                              kith_mode_active(world, entity, "tame")};
    hash = mix(hash, facts, sizeof facts);
    kith_component components[32];
    const size_t count = kith_components(world, entity, components, 32);
    for (size_t i = 0; i < count; i++) {
        hash = mix_component(self, hash, entity, components[i]);
    }
    return hash;
}

static uint64_t fingerprint(match *self) {
    assert_valid_world(self->game.world);
    uint64_t hash = 1;
    for (size_t query = 0; query < KITH_COUNT(self->queries); query++) {
        KITH_LOOP(rows, self->queries[query]) {
            hash = mix(hash, rows.entities, rows.count * sizeof(kith_entity));
            for (size_t i = 0; query == 0 && i < rows.count; i++) {
                hash = mix_entity(self, hash, rows.entities[i]);
            }
        }
    }
    self->heard = hash;
    KITH_LOOP(rows, self->queries[0]) {
        for (size_t i = 0; i < rows.count; i++) {
            kith_broadcast(self->game.world, self->shout, rows.entities[i], NO_COMPONENT, NULL, 0);
        }
    }
    return self->heard;
}

static void hear(kith_world *world, const kith_message *message, void *context) {
    (void)world;
    ((match *)context)->heard = ((match *)context)->heard * 31 + message->entity.bits;
}

/* By its place in a loop, so that another order plays another game. */
static kith_entity pick(match *self, uint64_t *seed) {
    size_t place = random_below(seed, kith_query_count(self->queries[0]) + 1);
    KITH_LOOP(rows, self->queries[0]) {
        if (place < rows.count) {
            const kith_entity entity = rows.entities[place];
            kith_query_end(&rows);
            return entity;
        }
        place -= rows.count;
    }
    return kith_spawn(self->game.world);
}

static void toggle(match *self, kith_entity entity, uint64_t *seed) {
    stage *game = &self->game;
    const kith_component all[] = {game->position, game->score, game->sound,
                                  game->bag,      game->enemy, self->anchor};
    const kith_component component = all[random_below(seed, KITH_COUNT(all))];
    if (kith_has(game->world, entity, component)) {
        kith_remove(game->world, entity, component);
    } else if (kith_add(game->world, entity, component, NULL) == KITH_OK &&
               component.index == game->bag.index) {
        kith_array_push(game->world, &KITH_GET(game->world, entity, component, Bag)->items,
                        &(int32_t){(int32_t)random_below(seed, 100)}, sizeof(int32_t));
    }
}

static void tie(match *self, kith_entity entity, uint64_t *seed) {
    stage *game = &self->game;
    const kith_entity other = pick(self, seed);
    const kith_component relations[] = {game->likes, game->owes, game->hears};
    switch (random_below(seed, 5)) {
    case 0:
        kith_reparent(game->world, entity, other);
        break;
    case 1:
        kith_link(game->world, entity, game->body, &self->objects[random_below(seed, 3)]);
        break;
    case 2:
        kith_subscribe(game->world, &(kith_subscriber){.topic = self->shout,
                                                       .entity = entity,
                                                       .handler = hear,
                                                       .context = self});
        break;
    default:
        kith_relate(game->world, entity, relations[random_below(seed, 3)], other, NULL);
    }
}

/* Calls may be refused, as long as that happens alike each time. */
static void step(match *self, uint64_t *seed) {
    kith_world *world = self->game.world;
    const kith_entity entity = pick(self, seed);
    const kith_static_id id = self->ids[random_below(seed, KITH_COUNT(self->ids))];
    int32_t *health = kith_try_get(world, entity, self->health);
    switch (random_below(seed, 14)) {
    case 0:
        kith_factory_spawn_many(self->game.factory, id, 1 + random_below(seed, 12), NULL);
        break;
    case 1:
    case 2:
        kith_despawn(world, entity);
        break;
    case 3:
        kith_clone(world, entity);
        break;
    case 4:
        kith_become(world, entity, id);
        break;
    case 5:
        (kith_mode_active(world, entity, "tame") ? kith_mode_leave : kith_mode_enter)(world, entity,
                                                                                      "tame");
        break;
    case 6:
        kith_set_enabled(world, entity, random_below(seed, 3) != 0);
        break;
    case 7:
        if (health) {
            health[2]++;
        }
        break;
    case 8:
    case 9:
    case 10:
        tie(self, entity, seed);
        break;
    default:
        toggle(self, entity, seed);
    }
}

static uint64_t play(match *self, uint64_t seed) {
    for (int i = 0; i < STEPS; i++) {
        const size_t luck = random_below(&seed, 100);
        if (luck == 0) {
            assert_ok(kith_world_shrink(self->game.world));
        }
        kith_rows rows = kith_query_begin(luck % 8 == 1 ? self->queries[1] : NULL);
        step(self, &seed);
        step(self, &seed);
        kith_query_end(&rows);
    }
    self->game.errors = 0;
    return fingerprint(self);
}

static void begin(match *self, unsigned sparse_bits) {
    stage *game = &self->game;
    stage_open_with(game, sparse_bits);
    self->anchor = anchor_bind(game, "Anchor", KITH_COMPONENT_DATA, true);
    stage_load(game,
               "- {component: Score}\n- {component: Enemy}\n- {relation: Owes}\n"
               "- component: Health\n  fields:\n    roll: {type: range<i32>, default: [8, 800]}\n"
               "    max: {type: i32, from: roll}\n",
               "- id: wolf\n  components: {Health: {}, Enemy: {}, EntityIdentifier: {}}\n"
               "  modes: {tame: {components: {Health: {roll: [1, 5]}, $remove: [Enemy]}}}\n"
               "- {id: pebble, components: {Score: {}}}\n"
               "- {id: den, children: {cub: {extends: wolf}}, relations: {Owes: {cub: {}}}}\n");
    self->health = stage_component(game, "Health");
    self->ids[0] = stage_id(game, "wolf");
    self->ids[1] = stage_id(game, "pebble");
    self->ids[2] = stage_id(game, "den");
    self->shout = kith_topic_register(game->world, "Shout", 0);
    self->queries[0] =
        kith_query_create(game->world, &(kith_query_options){.disabled = KITH_DISABLED_INCLUDE});
    self->queries[1] = STAGE_QUERY(game, {.component = game->score});
    self->queries[2] = STAGE_QUERY(game, {.component = game->enemy}, {.component = self->health});
    self->queries[3] = STAGE_QUERY(game, {.component = game->owes});
    self->queries[4] = kith_query_create(game->world, &(kith_query_options){.instance_of = "wolf"});
}

/* A moment of the game, and what one way of playing on from there came to. */
typedef struct moment {
    kith_snapshot *snapshot;
    uint64_t then, way, outcome;
} moment;

static void remember(match *self, moment *kept, uint64_t way) {
    if (kept->snapshot) {
        assert_ok(kith_snapshot_refill(self->game.world, kept->snapshot));
    } else {
        assert_non_null(kept->snapshot = kith_snapshot_take(self->game.world));
    }
    kept->then = fingerprint(self);
    kept->way = way;
    kept->outcome = play(self, way);
}

static void run_seed(uint64_t seed) {
    match self = {0};
    begin(&self, seed % 2 ? 0 : (unsigned)random_next(&seed));
    moment moments[KEPT] = {0};
    for (size_t i = 0; i < KEPT; i++) {
        remember(&self, &moments[i], random_next(&seed));
    }
    for (int round = 0; round < ROUNDS; round++) {
        const moment *back = &moments[random_below(&seed, KEPT)];
        assert_ok(kith_snapshot_restore(self.game.world, back->snapshot));
        assert_int_equal(fingerprint(&self), back->then);
        assert_int_equal(play(&self, back->way), back->outcome);
        remember(&self, &moments[random_below(&seed, KEPT)], random_next(&seed));
    }
    for (size_t i = 0; i < KEPT; i++) {
        kith_snapshot_destroy(moments[i].snapshot);
    }
    stage_close(&self.game);
}

static void the_same_calls_after_a_restore_give_the_same_world(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        run_seed(seed);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_calls_after_a_restore_give_the_same_world)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
