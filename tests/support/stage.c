#include "support/stage.h"

#include "world/validate.h"

#include <stdio.h>
#include <stdlib.h>

static bool start_voice(Sound *sound, int pitch, const kith_setup *setup) {
    stage *game = setup->context;
    if (game->voice_limit && game->voices >= game->voice_limit) {
        return kith_fail(setup, "no voice is free");
    }
    sound->voice = malloc(sizeof *sound->voice);
    if (!sound->voice) {
        return false;
    }
    *sound->voice = pitch;
    game->voices++;
    return true;
}

static bool construct_sound(void *component, const kith_setup *setup) {
    return start_voice(component, NEW_VOICE, setup);
}

static bool copy_sound(void *to, const void *from, const kith_setup *setup) {
    return start_voice(to, *((const Sound *)from)->voice, setup);
}

static void destroy_sound(void *component, kith_entity entity, void *context) {
    (void)entity;
    free(((Sound *)component)->voice);
    ((stage *)context)->voices--;
}

static void retain_body(void *object, void *context) {
    (void)object;
    ((stage *)context)->retained++;
}

static void release_body(void *object, void *context) {
    (void)object;
    ((stage *)context)->retained--;
}

static void count_error(kith_error error, void *context) {
    (void)error;
    ((stage *)context)->errors++;
}

static kith_component must_bind(stage *game, kith_binding binding) {
    binding.context = game;
    const kith_component component = kith_bind(game->registry, &binding);
    if (kith_component_is_null(component)) {
        fail_msg("%s", kith_registry_error(game->registry).message);
    }
    return component;
}

kith_component stage_bind(stage *game, const char *name, size_t size, size_t align) {
    return must_bind(game, (kith_binding){.name = name, .size = size, .align = align});
}

static kith_binding as_sound(kith_binding binding) {
    binding.size = sizeof(Sound);
    binding.align = KITH_ALIGNOF(Sound);
    binding.construct = construct_sound;
    binding.copy = copy_sound;
    binding.destroy = destroy_sound;
    return binding;
}

kith_component stage_bind_sound(stage *game, kith_binding binding) {
    return must_bind(game, as_sound(binding));
}

static kith_component bind_stored(stage *game, kith_binding binding, unsigned bit) {
    binding.storage = game->sparse_bits >> bit & 1 ? KITH_STORAGE_SPARSE : KITH_STORAGE_ARCHETYPE;
    return must_bind(game, binding);
}

static void bind_components(stage *game) {
    const kith_field position[] = {KITH_STATE(Position, x), KITH_STATE(Position, y)};
    const kith_field bag[] = {KITH_STATE_AS(Bag, items, "owned list<i32>")};
    kith_binding score = {KITH_STRUCT(Score)};
    kith_binding sound = as_sound((kith_binding){.name = "Sound"});
    game->position =
        bind_stored(game, (kith_binding){KITH_STRUCT(Position), KITH_FIELDS(position)}, 0);
    game->score = bind_stored(game, score, 1);
    game->sound = bind_stored(game, sound, 2);
    game->bag = bind_stored(game, (kith_binding){KITH_STRUCT(Bag), KITH_FIELDS(bag)}, 3);
    game->enemy = bind_stored(game, (kith_binding){.name = "Enemy"}, 4);
    game->likes = must_bind(game, (kith_binding){.name = "Likes", .kind = KITH_COMPONENT_RELATION});
    score.name = "Owes";
    sound.name = "Hears";
    score.kind = sound.kind = KITH_COMPONENT_RELATION;
    game->owes = must_bind(game, score);
    game->hears = must_bind(game, sound);
    game->body = must_bind(game, (kith_binding){.name = "Body",
                                                .kind = KITH_COMPONENT_LINK,
                                                .retain = retain_body,
                                                .release = release_body});
}

static unsigned stage_sparse_bits(void) {
    const char *bits = getenv("KITH_TEST_SPARSE");
    return bits ? (unsigned)strtoul(bits, NULL, 0) : 0;
}

void stage_open(stage *game) {
    stage_open_with(game, stage_sparse_bits());
}

void stage_open_with(stage *game, unsigned sparse_bits) {
    *game = (stage){.sparse_bits = sparse_bits};
    game->registry =
        kith_registry_create(&(kith_registry_options){.allocator = tally_allocator(&game->memory)});
    assert_non_null(game->registry);
    bind_components(game);
    game->world = kith_world_create(
        game->registry,
        &(kith_world_options){.on_error = count_error, .error_context = game, .uid_seed = 1});
    assert_non_null(game->world);
    game->factory = kith_factory_create(game->world);
    assert_non_null(game->factory);
}

void stage_close(stage *game) {
    if (game->errors) {
        fail_msg("unexpected error: %s", kith_world_error(game->world).message);
    }
    if (game->world) {
        assert_valid_world(game->world);
    }
    kith_world_destroy(game->world);
    kith_registry_destroy(game->registry);
    assert_int_equal(game->voices, 0);
    assert_int_equal(game->retained, 0);
    assert_int_equal(game->memory.blocks, 0);
}

static int set_up(void **state, unsigned sparse_bits) {
    *state = malloc(sizeof(stage));
    if (!*state) {
        return -1;
    }
    stage_open_with(*state, sparse_bits);
    return 0;
}

int stage_setup(void **state) {
    return set_up(state, stage_sparse_bits());
}

int stage_column_setup(void **state) {
    return set_up(state, 0);
}

int stage_teardown(void **state) {
    stage_close(*state);
    free(*state);
    return 0;
}

kith_entity stage_scorer(stage *game, int64_t points) {
    const kith_entity entity = kith_spawn(game->world);
    assert_ok(kith_add(game->world, entity, game->score, &(Score){points}));
    return entity;
}

int64_t stage_points(stage *game, kith_entity entity) {
    const Score *score = KITH_GET(game->world, entity, game->score, Score);
    assert_non_null(score);
    return score ? score->points : 0;
}

kith_query *stage_query(stage *game, const kith_term *terms, size_t count) {
    kith_query *query =
        kith_query_create(game->world, &(kith_query_options){.terms = terms, .term_count = count});
    assert_non_null(query);
    return query;
}

int64_t stage_total(stage *game, kith_query *query) {
    int64_t total = 0;
    size_t count = 0;
    for (kith_rows rows = kith_query_begin(query); kith_query_next(&rows); count += rows.count) {
        assert_true(rows.count > 0);
        for (size_t i = 0; i < rows.count; i++) {
            total += stage_points(game, rows.entities[i]);
        }
    }
    assert_int_equal(kith_query_count(query), count);
    return total;
}

kith_subscription stage_listen(stage *game, kith_topic topic, kith_handler handler) {
    const kith_subscription subscription = kith_subscribe(
        game->world, &(kith_subscriber){.topic = topic, .handler = handler, .context = game});
    assert_true(subscription.bits);
    return subscription;
}

void stage_note(stage *game, const char *word) {
    const size_t used = strlen(game->log);
    (void)snprintf(game->log + used, sizeof game->log - used, "%s%s", used ? " " : "", word);
}

kith_status stage_status(stage *game, bool succeeded) {
    return succeeded ? KITH_OK : kith_world_error(game->world).status;
}
