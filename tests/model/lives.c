/* Spawning, despawning and the built-in messages. */
#include "model/model.h"

#define MOST_LIVING 25

bool record_birth(void *component, const kith_setup *setup) {
    (void)component;
    model *self = setup->context;
    for (int from = ORC; from < ORIGIN_COUNT; from++) {
        if (kith_static_id_equal(self->ids[from], setup->definition->id)) {
            self->births.handles[from][self->births.counts[from]++] = setup->entity;
        }
    }
    return true;
}

static int adopt(model *self, kith_entity handle, origin from, int64_t score) {
    assert_int_equal(find_twin(self, handle), NOBODY);
    const bool chief = from == CHIEF || from == BOSS;
    const int who = self->now.twin_count++;
    *twin_at(self, who) = (twin){
        .handle = handle,
        .origin = from,
        .has = {[SCORE] = from != BARE,
                [SOUND] = chief || self->births.by_spawner,
                [ANCHOR] = from == CAMP,
                [ENEMY] = (chief || from == ORC || from == PEBBLE) && !self->births.by_spawner,
                [IDENTIFIER] = chief,
                [BIRTH] = from != BARE && from != PEBBLE},
        .values = {[SCORE] = score, [SOUND] = NEW_VOICE},
        .parent = NOBODY,
        .changed = ++self->time,
        .unseen = UINT32_MAX,
        .tellable = UINT32_MAX,
        .untold = UINT32_MAX,
        .warned = self->warning_depth ? UINT32_MAX : 0,
    };
    expect(self, KITH_TOPIC_SPAWNED, (pair){who, NOBODY, NOBODY, 0});
    return who;
}

/* A whole batch is alive by its first message, or else by the end of its call. */
static void adopt_births(model *self, kith_entity first) {
    if (self->births.lone) {
        adopt(self, first, self->births.lone_origin, 0);
    }
    for (int from = ORC; from <= CAMP; from++) {
        for (int i = 0; i < self->births.counts[from]; i++) {
            const int root =
                adopt(self, self->births.handles[from][i], (origin)from, self->births.scores[i]);
            if (from == CAMP) {
                const int boss = adopt(self, self->births.handles[BOSS][i], BOSS, 0);
                twin_at(self, boss)->parent = root;
                self->now.pairs[self->now.pair_count++] = (pair){root, OWES, boss, 0};
            }
        }
    }
    memset(&self->births, 0, sizeof self->births);
}

static kith_entity spawn_one(model *self, origin from) {
    self->births.lone = from == BARE || from == PEBBLE;
    self->births.lone_origin = from;
    return from == BARE ? kith_spawn(self->game.world)
                        : kith_factory_spawn(self->game.factory, self->ids[from]);
}

static kith_status spawn_batch(model *self, origin from) {
    const size_t count = 1 + (size_t)roll(self, 3);
    const size_t override_count = roll(self, 3) != 0;
    Score scores[3] = {0};
    for (size_t i = 0; override_count && i < count; i++) {
        scores[i].points = self->births.scores[i] = roll(self, 1000000);
    }
    const kith_override overrides[] = {KITH_OVERRIDE_EACH(self->game.score, scores)};
    self->births.by_spawner = from == ORC && roll(self, 2);
    self->births.counts[PEBBLE] = from == PEBBLE ? (int)count : 0;
    kith_entity *out = from == PEBBLE ? self->births.handles[PEBBLE] : NULL;
    return self->births.by_spawner
               ? kith_spawner_spawn_many_with(self->game.spawner, count, overrides, override_count,
                                              out)
               : kith_factory_spawn_many_with(self->game.factory, self->ids[from], count, overrides,
                                              override_count, out);
}

void spawn(model *self) {
    int living = 0;
    for (int who = 0; who < self->now.twin_count; who++) {
        living += is_alive(self, who);
    }
    if (living > MOST_LIVING || self->now.twin_count + 6 > MOST_TWINS ||
        self->now.pair_count + 3 > MOST_PAIRS) {
        return;
    }
    const origin from = (origin)roll(self, CAMP + 1);
    attempt tried = begin_attempt(self);
    const bool single = from == BARE || roll(self, 3) == 0;
    const kith_entity one = single ? spawn_one(self, from) : NO_ENTITY;
    const kith_status status =
        single ? stage_status(&self->game, one.bits) : spawn_batch(self, from);
    if (status == KITH_OK && self->quiet) {
        adopt_births(self, one);
    }
    memset(&self->births, 0, sizeof self->births);
    end_attempt(self, &tried, status, KITH_OK);
}

/* Without messages to follow, the reference despawns by itself. */
static void despawn_quietly(model *self, int who) {
    twin_at(self, who)->phase = GONE;
    for (int child = 0; child < self->now.twin_count; child++) {
        const bool bound = self->fatal && find_pair(self, child, HEARS, who) != NOBODY;
        if ((bound || twin_at(self, child)->parent == who) && is_alive(self, child)) {
            despawn_quietly(self, child);
        }
    }
}

static void finish_despawns(model *self) {
    for (int who = 0; who < self->now.twin_count; who++) {
        twin *known = twin_at(self, who);
        if (known->phase == CLEANING && known->despawner == self->despawn_depth) {
            known->phase = GONE;
        }
    }
    for (int i = self->now.pair_count - 1; i >= 0; i--) {
        const pair known = self->now.pairs[i];
        const bool orphaned = known.part != BODY && twin_at(self, known.other)->phase == GONE;
        /* A live holder must have been told, which has dropped its pair. */
        assert_false(orphaned && !self->quiet && is_alive(self, known.source));
        if (orphaned || twin_at(self, known.source)->phase == GONE) {
            drop_pair(self, i);
        }
    }
}

void despawn_all(model *self, const bool *chosen, kith_query *query_or_null) {
    int last = NOBODY;
    for (int who = 0; who < self->now.twin_count; who++) {
        if (chosen[who]) {
            twin_at(self, who)->doomed = true;
            last = who;
            if (self->quiet) {
                despawn_quietly(self, who);
            }
        }
    }
    self->despawn_depth++;
    tally_fail(&self->game.memory, !query_or_null, true);
    assert_ok(query_or_null ? kith_query_despawn(query_or_null)
                            : kith_despawn(self->game.world, handle_of(self, last)));
    tally_fail(&self->game.memory, 0, false);
    finish_despawns(self);
    self->despawn_depth--;
    for (int who = 0; who <= last; who++) {
        assert_false(chosen[who] && twin_at(self, who)->phase == ALIVE);
    }
}

void despawn(model *self) {
    bool chosen[MOST_TWINS] = {false};
    chosen[pick_twin(self)] = true;
    despawn_all(self, chosen, NULL);
}

static void hear_last_look(model *self, int who, const kith_message *message) {
    twin *known = twin_at(self, who);
    assert_int_equal(known->phase, ALIVE);
    const int taker =
        find_twin(self, message->target.bits ? message->target : message->former_parent);
    assert_true(taker == NOBODY ? known->doomed : twin_at(self, taker)->phase == CLEANING);
    assert_true(!message->former_parent.bits || known->parent == taker);
    assert_true(!message->target.bits ||
                (self->fatal && find_pair(self, who, HEARS, taker) != NOBODY));
    known->phase = LAST_LOOK;
    known->despawner = self->despawn_depth;
    meddle(self);
}

static void hear_null_notice(model *self, int who, kith_uid uid) {
    twin *known = twin_at(self, who);
    assert_int_equal(known->phase, LAST_LOOK);
    assert_int_equal(kith_uid_is_null(uid), !known->has[IDENTIFIER]);
    assert_entity(kith_uid_find(self->game.world, uid),
                  known->has[IDENTIFIER] ? known->handle : NO_ENTITY);
    known->phase = NULL_NOTICE;
    touch(self, who);
    meddle(self);
    known->phase = CLEANING;
}

static bool is_about(model *self, const kith_message *message, pair about) {
    const bool relation = about.part == OWES || about.part == HEARS;
    return kith_entity_equal(message->entity, handle_of(self, about.source)) &&
           kith_component_equal(message->component, about.part == NOBODY
                                                        ? NO_COMPONENT
                                                        : self->components[about.part]) &&
           kith_entity_equal(message->target, handle_of(self, relation ? about.other : NOBODY)) &&
           message->object == (about.part == BODY ? &self->objects[about.other] : NULL);
}

static void hear_change(model *self, const kith_message *message) {
    for (int i = 0; i < self->now.expected_count; i++) {
        expectation *next = &self->expected[i];
        next->overtaken |=
            !kith_topic_equal(next->topic, message->topic) && is_about(self, message, next->about);
    }
    for (int i = 0; message->topic.index == KITH_TOPIC_REMOVED.index && i < self->now.pair_count;
         i++) {
        const pair known = self->now.pairs[i];
        if (known.part != BODY && twin_at(self, known.other)->phase == CLEANING &&
            is_about(self, message, known)) {
            assert_false(self->fatal && known.part == HEARS &&
                         twin_at(self, known.source)->phase == ALIVE);
            drop_pair(self, i);
            return;
        }
    }
    for (int i = self->now.expected_count - 1; i >= 0; i--) {
        expectation *next = &self->expected[i];
        if (!next->heard && next->topic.index == message->topic.index &&
            is_about(self, message, next->about)) {
            next->heard = true;
            assert_true(next->about.part == NOBODY ||
                        holds(self, next->about) ==
                            kith_topic_equal(message->topic, KITH_TOPIC_ADDED));
            return;
        }
    }
    fail_msg("an unexpected message of topic %u", (unsigned)message->topic.index);
}

static void hear(kith_world *world, const kith_message *message, void *context) {
    (void)world;
    model *self = context;
    assert_true(finish_loss(self));
    adopt_births(self, message->entity);
    const int who = find_twin(self, message->entity);
    assert_int_not_equal(who, NOBODY);
    assert_true(is_alive(self, who));
    assert_int_equal(message->cause != KITH_CAUSE_NONE,
                     kith_topic_equal(message->topic, KITH_TOPIC_SPAWNED));
    assert_int_equal(message->static_id.index, self->ids[twin_at(self, who)->origin].index);
    if (message->topic.index == KITH_TOPIC_DESPAWNING.index) {
        hear_last_look(self, who, message);
    } else if (message->topic.index == KITH_TOPIC_ENTITY_IS_NULL.index) {
        hear_null_notice(self, who, message->uid);
    } else {
        hear_change(self, message);
        meddle(self);
    }
}

void listen_to_everything(model *self) {
    for (uint32_t topic = KITH_TOPIC_SPAWNED.index; topic <= KITH_TOPIC_ENTITY_IS_NULL.index;
         topic++) {
        const kith_subscriber subscriber = {
            .topic = KITH_BUILT_IN_TOPIC(topic), .handler = hear, .context = self};
        assert_true(kith_subscribe(self->game.world, &subscriber).bits);
    }
}
