/* Failing each allocation of one call in turn, and telling whether the world has changed. */
#include "support/stage.h"

#define MOST_LISTED 256

static uint64_t mix(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * UINT64_C(0x100000001b3);
    }
    return hash;
}

static uint64_t component_fingerprint(stage *game, kith_entity entity, kith_component component) {
    const kith_component_info *info = kith_component_describe(game->registry, component);
    uint64_t hash = mix(1, &component, sizeof component);
    if (info->kind == KITH_COMPONENT_LINK) {
        void *objects[MOST_LISTED] = {0};
        kith_linked_objects(game->world, entity, component, objects, MOST_LISTED);
        return mix(hash, objects, sizeof objects);
    }
    if (info->kind == KITH_COMPONENT_RELATION) {
        kith_entity targets[MOST_LISTED];
        const size_t count = kith_targets(game->world, entity, component, targets, MOST_LISTED);
        for (size_t i = 0; i < count && i < MOST_LISTED; i++) {
            hash = mix(hash, &targets[i], sizeof targets[i]);
            hash = mix(hash, kith_relation_data(game->world, entity, component, targets[i]),
                       info->size);
            hash += kith_sources(game->world, component, targets[i], NULL, 0);
        }
        return hash;
    }
    hash += kith_is_broadcaster(game->world, entity, component);
    hash += (uintptr_t)kith_component_static_data_of(game->world, entity, component);
    return mix(hash, kith_get(game->world, entity, component), info->size);
}

static uint64_t entity_fingerprint(stage *game, kith_entity entity) {
    const uint64_t facts[] = {entity.bits,
                              kith_enabled(game->world, entity),
                              kith_disabled_itself(game->world, entity),
                              kith_parent(game->world, entity).bits,
                              kith_first_child(game->world, entity).bits,
                              kith_next_sibling(game->world, entity).bits,
                              (uintptr_t)kith_child_name(game->world, entity),
                              kith_static_id_of(game->world, entity).index,
                              kith_uid_of(game->world, entity).low,
                              kith_uid_find(game->world, kith_uid_of(game->world, entity)).bits};
    uint64_t hash = mix(1, facts, sizeof facts);
    kith_component components[MOST_LISTED];
    const size_t count = kith_components(game->world, entity, components, MOST_LISTED);
    for (size_t i = 0; i < count && i < MOST_LISTED; i++) {
        hash += component_fingerprint(game, entity, components[i]);
    }
    return random_next(&hash);
}

static uint64_t fingerprint_with(stage *game, kith_query *everything) {
    uint64_t hash = mix(kith_world_measure(game->world).entities, game->log, strlen(game->log));
    hash += (uint64_t)game->voices * 1000 + (uint64_t)game->retained;
    for (kith_rows rows = kith_query_begin(everything); kith_query_next(&rows);) {
        for (size_t i = 0; i < rows.count; i++) {
            hash += entity_fingerprint(game, rows.entities[i]);
        }
    }
    return hash;
}

static kith_query *query_everything(stage *game) {
    kith_query *query =
        kith_query_create(game->world, &(kith_query_options){.disabled = KITH_DISABLED_INCLUDE});
    assert_non_null(query);
    return query;
}

uint64_t stage_fingerprint(stage *game) {
    kith_query *everything = query_everything(game);
    const uint64_t hash = fingerprint_with(game, everything);
    kith_query_destroy(everything);
    return hash;
}

/* What a success must come to, however many tries it took. Handles and pointers may differ. */
static uint64_t census(stage *game) {
    uint64_t total = (uint64_t)game->voices * 1000 + (uint64_t)game->retained;
    kith_query *everything = query_everything(game);
    for (kith_rows rows = kith_query_begin(everything); kith_query_next(&rows);) {
        for (size_t i = 0; i < rows.count; i++) {
            uint64_t shape = kith_components(game->world, rows.entities[i], NULL, 0) * 1000 +
                             kith_children(game->world, rows.entities[i], NULL, 0);
            total += random_next(&shape);
        }
    }
    return mix(total, game->log, strlen(game->log));
}

typedef struct scenario {
    void (*arrange)(stage *game);
    kith_status (*act)(stage *game);
    bool in_loop, in_handler;
} scenario;

typedef struct cue {
    const scenario *play;
    stage *game;
    kith_status status;
} cue;

static void act_on_cue(kith_world *world, const kith_message *message, void *context) {
    (void)world;
    (void)context;
    cue *call = *KITH_PAYLOAD(message, cue *);
    call->status = call->play->act(call->game);
}

static kith_topic cue_topic(stage *game) {
    return kith_topic_register(game->world, "Cue", sizeof(cue *));
}

static kith_status perform(const scenario *play, stage *game, kith_topic topic) {
    if (play->in_handler) {
        cue call = {play, game, KITH_ERROR_ABSENT};
        assert_ok(kith_broadcast(game->world, topic, NO_ENTITY, NO_COMPONENT, &(cue *){&call},
                                 sizeof(cue *)));
        return call.status;
    }
    if (!play->in_loop) {
        return play->act(game);
    }
    kith_rows rows = kith_query_begin(game->query);
    assert_true(kith_query_next(&rows));
    const kith_status status = play->act(game);
    kith_query_end(&rows);
    return status;
}

/* Returns whether an allocation was refused. */
static bool starve_once(const scenario *play, size_t nth, bool keep_failing, uint64_t *outcome) {
    stage game;
    stage_open(&game);
    play->arrange(&game);
    const kith_topic topic = play->in_handler ? cue_topic(&game) : (kith_topic){0};
    if (play->in_handler) {
        stage_listen(&game, topic, act_on_cue);
    }
    const uint64_t before = stage_fingerprint(&game);
    if (play->in_loop) {
        kith_query_count(game.query); /* takes the memory that starting the loop needs */
    }
    tally_fail(&game.memory, nth, keep_failing);
    const kith_status status = perform(play, &game, topic);
    const bool starved = game.memory.failures > 0;
    tally_fail(&game.memory, 0, false);
    if (status != KITH_OK) {
        assert_true(starved);
        assert_refused(&game, status, KITH_ERROR_MEMORY);
        if (stage_fingerprint(&game) != before) {
            fail_msg("the world changed when allocation %zu failed", nth);
        }
        assert_ok(perform(play, &game, topic));
    }
    *outcome = census(&game);
    stage_close(&game);
    return starved;
}

static void starve(const scenario *play) {
    uint64_t expected = 0;
    starve_once(play, 0, false, &expected);
    for (int keep_failing = 0; keep_failing < 2; keep_failing++) {
        size_t nth = 1;
        for (uint64_t outcome = 0; starve_once(play, nth, keep_failing, &outcome); nth++) {
            assert_int_equal(outcome, expected);
        }
        assert_true(nth > 1);
    }
}

void stage_starve(void (*arrange)(stage *game), kith_status (*act)(stage *game)) {
    starve(&(scenario){arrange, act, false, false});
}

void stage_starve_in_loop(void (*arrange)(stage *game), kith_status (*act)(stage *game)) {
    starve(&(scenario){arrange, act, true, false});
}

void stage_starve_in_handler(void (*arrange)(stage *game), kith_status (*act)(stage *game)) {
    starve(&(scenario){arrange, act, false, true});
}
