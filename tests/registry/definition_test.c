/* Finding and listing definitions and types. */
#include "support/stage_load.h"

static const char schemas[] =
    "- {component: Transform, fields: {x: f32}}\n"
    "- {component: Orbit, provides: Transform}\n"
    "- component: Health\n"
    "  doc: Hit points.\n"
    "  requires: [Transform]\n"
    "  fields: {tough: bool, max: {type: i64, default: 10, min: 1}, armor: u8}\n"
    "- {enum: Faction, values: [neutral, monster]}\n"
    "- {relation: Wields}\n";

static const char data[] = "- {id: thing, abstract: true, components: {Orbit: {}}}\n"
                           "- {id: knife, extends: thing}\n"
                           "- {id: Zombie, extends: thing, components: {Health: {}}}\n"
                           "- id: goblin\n"
                           "  doc: Small and mean.\n"
                           "  formerly: [gobbo]\n"
                           "  extends: [Zombie, knife]\n"
                           "  components: {Health: {max: 15}}\n"
                           "  children: {dagger: {extends: knife}}\n"
                           "  relations: {Wields: {./dagger: {}}}\n";

static const kith_entity_static_data *definition_of(stage *game, const char *name) {
    return kith_static_data(game->registry, stage_id(game, name));
}

static void an_empty_registry_holds_only_what_is_built_in(void **state) {
    stage *game = *state;
    assert_int_equal(kith_static_id_count(game->registry), 0);
    assert_false(kith_static_id_at(game->registry, 0).index);
    assert_false(kith_static_id_find(game->registry, "goblin").index);
    assert_false(kith_static_id_find(game->registry, NULL).index);
    assert_null(kith_static_data(game->registry, (kith_static_id){0}));
    assert_null(kith_static_data(game->registry, (kith_static_id){5}));
    assert_null(kith_static_id_name(game->registry, (kith_static_id){0}));
    assert_null(kith_static_id_name(game->registry, (kith_static_id){5}));
    assert_int_equal(kith_type_count(game->registry), 1);
    assert_string_equal(kith_type_at(game->registry, 0)->name, "EntityIdentifier");
    assert_int_equal(kith_type_find(game->registry, "u16")->size, 2);
    assert_null(kith_type_find(game->registry, NULL));

    kith_registry_options half = {tally_allocator(&game->memory)};
    half.allocator.allocate = NULL;
    assert_null(kith_registry_create(&half));
}

static void definitions_are_listed_bytewise_without_children(void **state) {
    stage *game = *state;
    stage_load(game, schemas, data);
    for (size_t i = 0; i < kith_static_id_count(game->registry); i++) {
        stage_note(game, kith_static_id_name(game->registry, kith_static_id_at(game->registry, i)));
    }
    assert_log(game, "Zombie goblin knife thing");
    assert_false(kith_static_id_at(game->registry, 4).index);
    assert_false(kith_static_id_find(game->registry, "zombie").index);
}

static void static_data_has_inheritance_resolved(void **state) {
    stage *game = *state;
    stage_load(game, schemas, data);
    const kith_entity_static_data *goblin = definition_of(game, "goblin");
    assert_string_equal(goblin->doc, "Small and mean.");
    assert_string_equal(goblin->formerly.items[0], "gobbo");
    assert_true(!goblin->abstract && goblin->tree_size == 2 && goblin->parent_count == 2);
    for (size_t i = 0; i < goblin->ancestor_count; i++) {
        stage_note(game, kith_static_id_name(game->registry, goblin->ancestors[i]));
    }
    assert_log(game, "thing Zombie knife");
    assert_int_equal(goblin->component_count, 2);
    assert_ptr_equal(kith_static_data_find(goblin, "Orbit"), &goblin->components[0]);
    assert_ptr_equal(kith_static_data_find(goblin, "Transform"), &goblin->components[0]);
    assert_null(kith_static_data_find(goblin, "Faction"));
    assert_null(kith_static_data_find(goblin, NULL));
    assert_null(kith_static_data_find(NULL, "Health"));
    assert_string_equal(goblin->relations[0].target, "dagger");

    const kith_entity_static_data *dagger = goblin->children[0];
    assert_ptr_equal(definition_of(game, "goblin/dagger"), dagger);
    assert_string_equal(dagger->child_name, "dagger");
    assert_true(kith_static_data_is_a(dagger, stage_id(game, "thing")));
    assert_true(kith_static_data_is_a(goblin, goblin->id));
    assert_false(kith_static_data_is_a(dagger, goblin->id));
    assert_false(kith_static_data_is_a(NULL, goblin->id));
}

static void types_describe_their_c_layout(void **state) {
    stage *game = *state;
    typedef struct Health {
        bool tough;
        int64_t max;
        uint8_t armor;
    } Health;
    stage_load(game, schemas, data);
    for (size_t i = 0; i < kith_type_count(game->registry); i++) {
        stage_note(game, kith_type_at(game->registry, i)->name);
    }
    assert_log(game, "EntityIdentifier Faction Health Orbit Transform Wields");
    assert_null(kith_type_at(game->registry, 6));
    const kith_type *health = kith_type_find(game->registry, "Health");
    assert_true(health->size == sizeof(Health) && health->align == KITH_ALIGNOF(Health));
    assert_int_equal(kith_type_find_field(health, "armor")->offset, offsetof(Health, armor));
    assert_int_equal(((const Health *)health->initial)->max, 10);
    assert_string_equal(health->needs.items[0], "Transform");
    assert_null(kith_type_find_field(health, "mana"));
    assert_null(kith_type_find_field(NULL, "max"));
    assert_null(kith_type_find_case(health, "max"));
    const kith_type *faction = kith_type_find(game->registry, "Faction");
    assert_ptr_equal(kith_type_find_case(faction, "monster"), &faction->cases[1]);
    assert_null(kith_type_find_case(faction, "ghost"));
    assert_null(kith_type_find_field(faction, "monster"));
}

static void ids_and_old_static_data_outlast_later_loads(void **state) {
    stage *game = *state;
    stage_load(game, schemas, data);
    const kith_entity_static_data *goblin = definition_of(game, "goblin");
    const kith_component health = stage_component(game, "Health");
    stage_load(game, schemas, "- {id: apple}\n");
    assert_null(kith_static_data(game->registry, goblin->id));
    assert_false(kith_static_id_find(game->registry, "goblin").index);
    assert_false(kith_static_id_find(game->registry, "goblin/dagger").index);
    assert_string_equal(kith_static_id_name(game->registry, goblin->id), "goblin");
    int64_t max = 0;
    assert_true(
        kith_value_int(kith_static_field(kith_static_data_find(goblin, "Health"), "max"), &max));
    assert_int_equal(max, 15);

    stage_load(game, schemas, data);
    assert_ptr_equal(definition_of(game, "goblin"), goblin);
    assert_int_equal(stage_component(game, "Health").index, health.index);
}

static void a_load_is_refused_while_a_world_is_busy(void **state) {
    stage *game = *state;
    kith_rows rows = kith_query_begin(stage_query(game, NULL, 0));
    assert_int_equal(stage_try_load(game, schemas, data, NULL), KITH_ERROR_BUSY);
    kith_query_end(&rows);
    assert_int_equal(kith_static_id_count(game->registry), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(an_empty_registry_holds_only_what_is_built_in),
        stage_test(definitions_are_listed_bytewise_without_children),
        stage_test(static_data_has_inheritance_resolved),
        stage_test(types_describe_their_c_layout),
        stage_test(ids_and_old_static_data_outlast_later_loads),
        stage_test(a_load_is_refused_while_a_world_is_busy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
