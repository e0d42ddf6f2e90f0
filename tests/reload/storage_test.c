/* A schema edit that moves a component to the other storage. */
#include "reload/studio.h"

#define SCHEMAS(storage)                                                                           \
    "- {component: Voice, " storage                                                                \
    "fields: {pitch: i32, notes: {type: list<u8>, owned: true}}}\n"                                \
    "- {component: Mute, " storage "}"
#define SPARSE "storage: sparse, "
#define BIRD(pitch) "- {id: bird, components: {Voice: {pitch: " pitch ", notes: [1]}, Mute: {}}}"

typedef struct Voice {
    int32_t pitch, channel;
    kith_array notes;
} Voice;

typedef struct calls {
    int made, destroyed, messages;
} calls;

static bool construct(void *component, const kith_setup *setup) {
    ((Voice *)component)->channel = ++((calls *)setup->context)->made;
    return true;
}

static void destroy(void *component, kith_entity entity, void *context) {
    (void)entity;
    assert_int_equal(((Voice *)component)->channel, 1);
    ((calls *)context)->destroyed++;
}

static void hear(kith_world *world, const kith_message *message, void *context) {
    (void)world, (void)message;
    ((calls *)context)->messages++;
}

static void a_value_goes_over_whole_with_no_hook_and_no_message(void **state) {
    studio *game = *state;
    calls seen = {0};
    const kith_field fields[] = {KITH_FIELD(Voice, pitch), KITH_FIELD(Voice, notes)};
    const kith_component voice =
        kith_bind(game->registry,
                  &(kith_binding){KITH_STRUCT(Voice), KITH_FIELDS(fields), .construct = construct,
                                  .destroy = destroy, .context = &seen});
    studio_load(game, SCHEMAS(""), BIRD("1"));
    const kith_entity bird = studio_spawn(game, "bird");
    kith_subscribe(game->world, &(kith_subscriber){
                                    .topic = KITH_TOPIC_ADDED, .handler = hear, .context = &seen});
    kith_subscribe(
        game->world,
        &(kith_subscriber){.topic = KITH_TOPIC_REMOVED, .handler = hear, .context = &seen});

    assert_int_equal(studio_edit(game, SCHEMAS(SPARSE), NULL)->instances_patched, 0);
    assert_int_equal(kith_component_describe(game->registry, voice)->storage, KITH_STORAGE_SPARSE);
    assert_looks(game, bird, "bird(Mute Voice{pitch:1 notes:[1]})");
    studio_edit(game, SCHEMAS(""), BIRD("2"));
    assert_looks(game, bird, "bird(Mute Voice{pitch:2 notes:[1]})");
    assert_true(seen.made == 1 && seen.destroyed == 0 && seen.messages == 0);

    studio_edit(game, SCHEMAS(SPARSE), "- {id: bird}");
    assert_looks(game, bird, "bird()");
    assert_true(seen.made == 1 && seen.destroyed == 1 && seen.messages == 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        studio_test(a_value_goes_over_whole_with_no_hook_and_no_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
