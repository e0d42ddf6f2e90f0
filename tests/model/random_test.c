/* Random sequences of every operation, from inside loops and handlers too, with allocations
 * failing now and then. `model_random_test FIRST COUNT` runs other seeds. */
#include "model/model.h"
#include "world/world.h"

#include <stdlib.h>

#define STEPS 150

static unsigned long first_seed = 1, seed_count = 24, current_seed;

static void load_definitions(model *self) {
    static const char *const names[ORIGIN_COUNT] = {NULL,     "orc",  "chief",
                                                    "pebble", "camp", "camp/boss"};
    stage *game = &self->game;
    const kith_component birth = kith_bind(
        game->registry,
        &(kith_binding){
            .name = "Birth", .size = 1, .align = 1, .construct = record_birth, .context = self});
    const kith_component hears =
        stage_bind_sound(game, (kith_binding){.name = "Heeds",
                                              .kind = KITH_COMPONENT_RELATION,
                                              .exclusive = self->exclusive,
                                              .despawn_with_target = self->fatal});
    const kith_component anchor = anchor_bind(game, "Anchor", KITH_COMPONENT_DATA, true);
    stage_load(game,
               "[{component: Score}, {component: Sound}, {component: Enemy}, {component: Birth}, "
               "{component: Anchor, requires: [Score], conflicts: [Enemy]}, {relation: Owes}]",
               "- {id: orc, components: {Birth: {}, Score: {}, Enemy: {}}}\n"
               "- {id: chief, extends: orc, components: {Sound: {}, EntityIdentifier: {}}}\n"
               "- {id: pebble, components: {Score: {}, Enemy: {}}}\n"
               "- {id: camp, components: {Birth: {}, Score: {}, Anchor: {}},\n"
               "   children: {boss: {extends: chief}}, relations: {Owes: {boss: {}}}}\n");
    for (int from = ORC; from < ORIGIN_COUNT; from++) {
        self->ids[from] = stage_id(game, names[from]);
    }
    const kith_component components[PART_COUNT] = {
        game->score, game->sound, anchor, game->enemy, kith_entity_identifier(),
        birth,       game->owes,  hears,  game->body};
    memcpy(self->components, components, sizeof components);
}

static void run_seed(model *self, unsigned long seed) {
    memset(self, 0, sizeof *self);
    self->seed = seed;
    self->quiet = seed % 3 == 0;
    self->exclusive = seed % 5 < 2;
    self->fatal = seed % 7 < 3;
    self->warns = seed % 8 < 4;
    self->strict = seed % 11 < 5;
    stage *game = &self->game;
    stage_open_with(game, seed % 2 ? 0 : (unsigned)(seed * 0x9e3779b1UL >> 16));
    game->world->check_rules = self->strict;
    load_definitions(self);
    game->spawner = kith_spawner_create_from(game->factory, self->ids[ORC]);
    assert_ok(kith_spawner_remove(game->spawner, game->enemy));
    assert_ok(kith_spawner_set(game->spawner, game->sound, NULL));
    self->shout = kith_topic_register(game->world, "Shout", sizeof(void *));
    for (int query = 0; query < QUERY_COUNT; query++) {
        create_query(self, query);
    }
    if (!self->quiet) {
        listen_to_everything(self);
    }
    listen_to_notices(self);
    for (int step = 0; step < STEPS; step++) {
        change(self);
    }
    stage_close(game);
}

static void the_world_behaves_like_the_reference(void **state) {
    (void)state;
    static model self;
    for (current_seed = first_seed; current_seed < first_seed + seed_count; current_seed++) {
        run_seed(&self, current_seed);
    }
}

int main(int count, char **arguments) {
    if (count == 3) {
        first_seed = strtoul(arguments[1], NULL, 10);
        seed_count = strtoul(arguments[2], NULL, 10);
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_world_behaves_like_the_reference)};
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    if (failures) {
        print_error("the seed was %lu\n", current_seed);
    }
    return failures;
}
