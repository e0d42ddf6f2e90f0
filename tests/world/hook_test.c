/* Constructors, copies and destructors: when they run and what they may do. */
#include "support/stage.h"

static void each_hook_runs_once_and_moves_run_none(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_entity first = kith_spawn(world);
    const kith_entity second = kith_spawn(world);
    int pitch = 3;
    assert_ok(kith_add(world, first, game->sound, NULL));
    assert_ok(kith_add(world, second, game->sound, &(Sound){&pitch}));
    const int *voice = KITH_GET(world, second, game->sound, Sound)->voice;
    assert_ptr_not_equal(voice, &pitch);
    assert_int_equal(*voice, 3);
    assert_ok(kith_add(world, second, game->enemy, NULL));
    assert_ptr_equal(KITH_GET(world, second, game->sound, Sound)->voice, voice);
    assert_int_equal(game->voices, 2);
    assert_ok(kith_remove(world, first, game->sound));
    assert_int_equal(game->voices, 1);
    assert_ok(kith_despawn(world, second));
    assert_int_equal(game->voices, 0);
}

static void a_failing_hook_undoes_the_change_and_gives_its_reason(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_entity entity = stage_scorer(game, 1);
    assert_ok(kith_add(world, kith_spawn(world), game->sound, NULL));
    game->voice_limit = 1;
    const uint64_t before = stage_fingerprint(game);
    assert_refused(game, kith_add(world, entity, game->sound, NULL), KITH_ERROR_HOOK);
    assert_blames(game, "no voice is free");
    assert_blames(game, "Sound");
    assert_refused(game, kith_add(world, entity, game->sound, &(Sound){&(int){1}}),
                   KITH_ERROR_HOOK);
    assert_gives_null(game, kith_ensure(world, entity, game->sound, NULL), KITH_ERROR_HOOK);
    assert_refused(game, kith_relate(world, entity, game->hears, entity, NULL), KITH_ERROR_HOOK);
    assert_int_equal(stage_fingerprint(game), before);
}

static bool refuse_silently(void *component, const kith_setup *setup) {
    (void)component;
    (void)setup;
    return false;
}

static void a_reason_is_not_carried_over_to_the_next_failure(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_component mute = kith_bind(
        game->registry,
        &(kith_binding){.name = "Mute", .size = 4, .align = 4, .construct = refuse_silently});
    assert_ok(kith_add(world, kith_spawn(world), game->sound, NULL));
    game->voice_limit = 1;
    assert_refused(game, kith_add(world, kith_spawn(world), game->sound, NULL), KITH_ERROR_HOOK);
    assert_refused(game, kith_add(world, kith_spawn(world), mute, NULL), KITH_ERROR_HOOK);
    assert_blames(game, "Mute");
    assert_null(strstr(kith_world_error(world).message, "voice"));
}

static void note_destroyed(void *component, kith_entity entity, void *context) {
    (void)entity;
    stage_note(context, *(const char **)component);
}

static void without_a_copy_hook_the_entity_takes_over_the_value(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_component label =
        kith_bind(game->registry, &(kith_binding){.name = "Label",
                                                  .size = sizeof(char *),
                                                  .align = KITH_ALIGNOF(char *),
                                                  .destroy = note_destroyed,
                                                  .context = game});
    const kith_entity entity = kith_spawn(world);
    assert_ok(kith_add(world, entity, label, &(const char *){"taken"}));
    assert_refused(game, kith_add(world, entity, label, &(const char *){"refused"}),
                   KITH_ERROR_PRESENT);
    assert_ok(kith_despawn(world, entity));
    assert_log(game, "taken");
}

static void try_every_change(stage *game) {
    kith_world *world = game->world;
    const kith_entity other = game->cast[0];
    const kith_status busy = KITH_ERROR_BUSY;
    assert_int_equal(stage_points(game, other), 11);
    assert_gives_null(game, kith_spawn(world).bits, busy);
    assert_refused(game, kith_despawn(world, other), busy);
    assert_refused(game, kith_add(world, other, game->enemy, NULL), busy);
    assert_gives_null(game, kith_ensure(world, other, game->enemy, NULL), busy);
    assert_refused(game, kith_remove(world, other, game->score), busy);
    assert_refused(game, kith_relate(world, other, game->likes, other, NULL), busy);
    assert_refused(game, kith_unrelate(world, other, game->owes, other), busy);
    assert_refused(game, kith_link(world, other, game->body, game), busy);
    assert_refused(game, kith_reparent(world, other, game->cast[1]), busy);
    assert_refused(game, kith_set_child_name(world, other, "name"), busy);
    assert_refused(game, kith_register_broadcaster(world, other, game->score), busy);
    assert_refused(game, kith_world_reserve(world, 1000), busy);
    assert_refused(game, kith_world_shrink(world), busy);
    assert_gives_null(game, kith_spawner_spawn(game->spawner).bits, busy);
    assert_refused(game, kith_query_despawn(game->query), busy);
    assert_refused(game, kith_query_add(game->query, game->enemy, NULL), busy);
    assert_refused(game, kith_query_remove(game->query, game->score), busy);
    kith_rows rows = kith_query_begin(game->query);
    assert_refused(game, rows.status, busy);
    assert_false(kith_query_next(&rows));
    kith_world_destroy(world);
    assert_reported(game, busy);
}

static bool meddling_construct(void *component, const kith_setup *setup) {
    stage *game = setup->context;
    assert_int_equal(*(int64_t *)component, 0);
    assert_ptr_equal(setup->world, game->world);
    assert_null(setup->data);
    assert_null(setup->definition);
    game->cast[2] = setup->entity;
    try_every_change(game);
    stage_note(game, "construct");
    return true;
}

static bool meddling_copy(void *to, const void *from, const kith_setup *setup) {
    assert_memory_equal(to, from, sizeof(int64_t));
    try_every_change(setup->context);
    stage_note(setup->context, "copy");
    return true;
}

static void meddling_destroy(void *component, kith_entity entity, void *context) {
    (void)component;
    assert_entity(entity, ((stage *)context)->cast[2]);
    try_every_change(context);
    stage_note(context, "destroy");
}

static void meddling_object_hook(void *object, void *context) {
    try_every_change(context);
    stage_note(context, object);
}

static kith_component bind_meddler(stage *game, kith_component_kind kind) {
    game->cast[0] = stage_scorer(game, 11);
    game->cast[1] = kith_spawn(game->world);
    assert_ok(kith_relate(game->world, game->cast[0], game->owes, game->cast[0], NULL));
    game->query = STAGE_QUERY(game, {.component = game->score});
    game->spawner = kith_spawner_create(game->factory);
    const kith_binding link = {.name = "Meddler",
                               .kind = kind,
                               .retain = meddling_object_hook,
                               .release = meddling_object_hook,
                               .context = game};
    const kith_binding data = {.name = "Meddler",
                               .size = 8,
                               .align = 8,
                               .kind = kind,
                               .construct = meddling_construct,
                               .copy = meddling_copy,
                               .destroy = meddling_destroy,
                               .context = game};
    return kith_bind(game->registry, kind == KITH_COMPONENT_LINK ? &link : &data);
}

static void component_hooks_may_read_but_not_change(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_component meddler = bind_meddler(game, KITH_COMPONENT_DATA);
    const kith_entity entity = kith_spawn(world);
    assert_ok(kith_add(world, entity, meddler, NULL));
    assert_entity(game->cast[2], entity);
    assert_ok(kith_remove(world, entity, meddler));
    assert_ok(kith_add(world, entity, meddler, &(int64_t){5}));
    assert_ok(kith_despawn(world, entity));
    assert_log(game, "construct destroy copy destroy");

    kith_spawner *spawner = kith_spawner_create(game->factory);
    assert_ok(kith_spawner_set(spawner, meddler, NULL));
    assert_ok(kith_despawn(world, kith_spawner_spawn(spawner)));
    assert_log(game, "construct destroy");
}

static void relation_hooks_may_read_but_not_change(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_component meddler = bind_meddler(game, KITH_COMPONENT_RELATION);
    const kith_entity source = kith_spawn(world);
    const kith_entity target = kith_spawn(world);
    assert_ok(kith_relate(world, source, meddler, target, NULL));
    assert_entity(game->cast[2], source);
    assert_ok(kith_despawn(world, target));
    assert_ok(kith_relate(world, source, meddler, source, &(int64_t){5}));
    assert_ok(kith_despawn(world, source));
    assert_log(game, "construct destroy copy destroy");
}

static void link_hooks_may_read_but_not_change(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_component meddler = bind_meddler(game, KITH_COMPONENT_LINK);
    const kith_entity entity = kith_spawn(world);
    char object[] = "object";
    assert_ok(kith_link(world, entity, meddler, object));
    assert_ok(kith_unlink(world, entity, meddler, object));
    assert_ok(kith_link(world, entity, meddler, object));
    assert_ok(kith_despawn(world, entity));
    assert_log(game, "object object object object");
}

static void note_message(kith_world *world, const kith_message *message, void *context) {
    (void)world;
    (void)message;
    stage *game = context;
    stage_note(game, "message");
}

static void look_around(void *component, kith_entity entity, void *context) {
    (void)component;
    (void)entity;
    stage *game = context;
    for (size_t i = 0; i < 2; i++) {
        const Sound *sound = kith_try_get(game->world, game->cast[i], game->sound);
        assert_true(!sound || *sound->voice == NEW_VOICE);
    }
    assert_gives_null(game, kith_spawn(game->world).bits, KITH_ERROR_BUSY);
    stage_note(game, "destroy");
}

static void destroying_the_world_runs_destructors_but_sends_nothing(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_component watcher = kith_bind(
        game->registry,
        &(kith_binding){
            .name = "Watcher", .size = 1, .align = 1, .destroy = look_around, .context = game});
    for (size_t i = 0; i < 2; i++) {
        game->cast[i] = kith_spawn(world);
        assert_ok(kith_add(world, game->cast[i], game->sound, NULL));
        assert_ok(kith_add(world, game->cast[i], watcher, NULL));
        assert_ok(kith_relate(world, game->cast[i], game->hears, game->cast[0], NULL));
        assert_ok(kith_link(world, game->cast[i], game->body, game));
    }
    stage_listen(game, KITH_TOPIC_DESPAWNING, note_message);
    stage_listen(game, KITH_TOPIC_ENTITY_IS_NULL, note_message);
    stage_listen(game, KITH_TOPIC_REMOVED, note_message);
    kith_world_destroy(world);
    game->world = NULL;
    assert_log(game, "destroy destroy");
    assert_int_equal(game->voices, 0);
    assert_int_equal(game->retained, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(each_hook_runs_once_and_moves_run_none),
        stage_test(a_failing_hook_undoes_the_change_and_gives_its_reason),
        stage_test(a_reason_is_not_carried_over_to_the_next_failure),
        stage_test(without_a_copy_hook_the_entity_takes_over_the_value),
        stage_test(component_hooks_may_read_but_not_change),
        stage_test(relation_hooks_may_read_but_not_change),
        stage_test(link_hooks_may_read_but_not_change),
        stage_test(destroying_the_world_runs_destructors_but_sends_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
