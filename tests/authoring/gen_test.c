/* The generated header, used as a game would. */
#include "support/test.h"

#include "awkward.h"
#include "prefixed.h"
#include "workshop.h"

#include <kith/loader.h>

#define PROJECT KITH_SOURCE_FOLDER "/tests/authoring/awkward"

/* The game's own: awkward.h is generated with SKIP Sprite. */
typedef struct Sprite {
    size_t path_length;
} Sprite;

typedef struct game {
    kith_registry *registry;
    kith_world *world;
    schema_components components;
} game;

static int create(void **state) {
    game *made = test_calloc(1, sizeof(game));
    made->registry = kith_registry_create(NULL);
    *state = made;
    return 0;
}

static int destroy(void **state) {
    game *made = *state;
    kith_world_destroy(made->world);
    kith_registry_destroy(made->registry);
    test_free(made);
    return 0;
}

static kith_entity spawn(game *made, const char *id) {
    assert_int_equal(schema_bind(made->registry, &made->components), KITH_OK);
    assert_int_equal(kith_load(made->registry, PROJECT, NULL), KITH_OK);
    made->world = kith_world_create(made->registry, NULL);
    const kith_entity entity = kith_factory_spawn(kith_factory_create(made->world),
                                                  kith_static_id_find(made->registry, id));
    assert_true(kith_alive(made->world, entity));
    return entity;
}

#define GET(made, entity, Type) KITH_GET((made)->world, entity, (made)->components.Type, Type)

static void values_arrive_in_the_structs(void **state) {
    game *made = *state;
    const kith_entity chest = spawn(made, "chest");
    const Numbers *numbers = GET(made, chest, Numbers);
    assert_true(numbers->flag && numbers->huge == UINT64_MAX && numbers->tiny == -8);
    assert_true(numbers->wide == 0.1 && numbers->low == -9007199254740993 && numbers->byte == 255);
    assert_string_equal(numbers->text, "1.10");
    const Look *look = GET(made, chest, Look);
    assert_true(look->side == Side_monster && look->tint.g == 0x88 && look->size.y == 3);
    assert_true(kith_entity_equal(look->aim, kith_child(made->world, chest, "lid")));
    const Guards *guards =
        kith_relation_data(made->world, chest, made->components.Guards, look->aim);
    assert_true(guards->radius == 2);
    assert_true(GET(made, chest, Flat)->at.y == 4);
    assert_true(kith_has(made->world, chest, kith_component_find(made->registry, "Place")));
    assert_true(kith_component_equal(made->components.EntityIdentifier, kith_entity_identifier()));
}

static void containers_have_typed_access(void **state) {
    game *made = *state;
    const kith_entity chest = spawn(made, "chest");
    Bag *bag = GET(made, chest, Bag);
    assert_true(Bag_drops(bag)[0].chance == 0.25F);
    assert_string_equal(Bag_names(bag)[1], "iron");
    assert_int_equal(KITH_LIST_ITEMS(Bag_grid(bag)[1], uint8_t)[0], 3);
    assert_true(*Bag_resist_find(bag, "ice") == 2 && Bag_resist(bag)[0] == 0.5F);
    assert_null(Bag_resist_find(bag, "acid"));
    assert_int_equal(Zone_within(&bag->best.zone)[0].last, 1);

    assert_int_equal(Bag_route_push(made->world, bag, (kith_vec2){7, 8}), KITH_OK);
    assert_true(bag->route.count == 2 && Bag_route(bag)[0].x == 5 && Bag_route(bag)[1].y == 8);

    assert_int_equal(Effect_which(bag->use), Effect_is_All);
    assert_null(Effect_as_Heal(bag->use));
    const Effect *all = Effect_All_of(Effect_as_All(bag->use));
    assert_int_equal(Effect_which(all[0]), Effect_is_Stun);
    assert_int_equal(Effect_as_Heal(all[1])->amount, 7);
    assert_int_equal(Effect_which((Effect){0}), Effect_is_null);
}

static void changed_names_keep_their_own_values(void **state) {
    game *made = *state;
    const kith_entity entity = spawn(made, "<img&src=x>");
    const Words *words = GET(made, entity, Words);
    assert_true(words->default_ == 1 && words->grosse == 5);
    assert_true(words->mix_x == 4 && words->mix_x_2 == 20 && words->mix_x_3 == 3);
    assert_string_equal(words->quote_back_, "*/ \" ?\?/");

    /* Saves and inspectors go by the schema's name. */
    const kith_value field = kith_get_field(made->world, entity, made->components.Words, "mix-x");
    assert_ptr_equal(field.data, &words->mix_x_2);
}

static void former_names_are_passed_on(void **state) {
    (void)state;
    assert_string_equal(Health_binding().formerly, "Life Hp");
    assert_string_equal(Health_binding().fields[0].formerly, "most");
}

static bool measure(void *field, kith_value source, const kith_setup *setup) {
    const char *path = "";
    *(size_t *)field = kith_value_string(source, &path) ? strlen(path) : 0;
    return *path || kith_fail(setup, "no path");
}

static bool count_call(void *component, const kith_setup *setup) {
    (void)component;
    ++*(int *)setup->context;
    return true;
}

static void the_games_own_bindings_stay(void **state) {
    game *made = *state;
    const kith_field fields[] = {KITH_DERIVED(Sprite, path_length, "image", measure, NULL)};
    kith_bind(made->registry, &(kith_binding){KITH_STRUCT(Sprite), KITH_FIELDS(fields)});
    static int constructed;
    kith_binding health = Health_binding();
    health.construct = count_call;
    health.context = &constructed;
    kith_bind(made->registry, &health);

    const kith_entity chest = spawn(made, "chest");
    assert_int_equal(GET(made, chest, Sprite)->path_length, strlen("chest.png"));
    assert_int_equal(GET(made, chest, Health)->max, 40);
    assert_int_equal(constructed, 2); /* the chest and its lid */
}

static void binding_works_after_a_load_and_twice(void **state) {
    game *made = *state;
    my_components prefixed = {0};
    assert_int_equal(kith_load(made->registry, PROJECT, NULL), KITH_OK);
    assert_int_equal(my_bind(made->registry, &prefixed), KITH_OK);
    assert_int_equal(kith_component_describe(made->registry, prefixed.Sprite)->size,
                     sizeof(my_Sprite));
    assert_int_equal(schema_bind(made->registry, &made->components), KITH_OK);
    assert_true(kith_component_equal(prefixed.Health, made->components.Health));
    assert_int_equal(schema_bind(made->registry, NULL), KITH_OK);
    assert_int_equal(schema_bind(NULL, NULL), KITH_ERROR_ARGUMENT);
}

static void a_stale_header_is_refused(void **state) {
    (void)state;
    static const char *const edits[][2] = {
        {"{enum: Side, values: [player, neutral, monster]}", "'Side'"},
        {"{struct: Drop, fields: {chance: f32, item: definition}}", "'Drop'"},
        {"{variant: Effect, cases: {Stun: {}, Heal: {amount: i32}, All: {of: list<Effect>}}}",
         "'Effect'"},
        {"{variant: Effect, cases: {Heal: {amount: f32}, Stun: {}, All: {of: list<Effect>}}}",
         "'Effect.Heal'"},
        {"{component: Other}", "no schema declares"},
    };
    for (size_t i = 0; i < KITH_COUNT(edits); i++) {
        kith_registry *registry = kith_registry_create(NULL);
        const kith_memory_file file = {"schemas/a.yaml", edits[i][0], strlen(edits[i][0])};
        assert_int_equal(kith_load_memory(registry, &file, 1, NULL), KITH_OK);
        schema_components untouched = {.Health = {77}};
        assert_int_equal(schema_bind(registry, &untouched), KITH_ERROR_BINDING);
        assert_contains(kith_registry_error(registry).message, edits[i][1]);
        assert_int_equal(untouched.Health.index, 77);
        kith_registry_destroy(registry);
    }
}

static void records_ranges_and_keys_are_typed(void **state) {
    game *made = *state;
    const kith_registry *registry = made->registry;
    shop_components shop;
    assert_int_equal(shop_bind(made->registry, &shop), KITH_OK);
    assert_int_equal(kith_load(made->registry, KITH_SOURCE_FOLDER "/tests/registry/workshop", NULL),
                     KITH_OK);
    kith_world *world = made->world = kith_world_create(made->registry, NULL);
    kith_factory *factory = kith_factory_create(world);
    const kith_entity entity = kith_factory_spawn(factory, kith_static_id_find(registry, "flask"));
    const shop_Flask *flask = KITH_GET(world, entity, shop.Flask, shop_Flask);
    const shop_Reagent acid = shop_Reagent_find(registry, "acid");
    assert_true(shop_Reagent_get(registry, flask->smells_of)->boils_at == 100);
    assert_true(*shop_Flask_holds_find(registry, flask, acid) == 1);
    assert_int_equal(shop_Flask_holds_key(flask, 0).index, shop_Reagent_at(registry, 0).index);
    assert_int_equal(shop_Reagent_at(registry, shop_Reagent_count(registry)).index, 0);
    assert_string_equal(kith_record_name(registry, shop_Job_record(flask->job)), "water");
    assert_int_equal(*shop_Flask_resists_find(flask, shop_Element_fire), 5);
    assert_int_equal(shop_Flask_resists_key(flask, 1), shop_Element_ice);
    assert_true(*shop_Flask_hates_find(registry, flask, shop_Flask_hates_key(flask, 0)));
    assert_int_equal(shop_Reagent_fields_mixes(shop_Reagent_get(registry, acid))->high, 3);
    assert_true(shop_Flask_doses(flask)[0].glow.value.flicker &&
                !shop_Flask_doses(flask)[1].glow.present);

    const shop_Loot *loot = KITH_GET(world, entity, shop.Loot, shop_Loot);
    assert_true(loot->gold.low == 2 && loot->gold.high == 5 && loot->limit.present &&
                !loot->motto.present);
    assert_true(loot->glow.value.radius == 2 && shop_Loot_gaps(loot)[0].value &&
                !shop_Loot_gaps(loot)[1].present);

    unsigned seen = 0;
    for (int i = 0; i < 400; i++) {
        const kith_entity wolf = kith_factory_spawn(factory, kith_static_id_find(registry, "wolf"));
        const shop_Vigour *vigour = KITH_GET(world, wolf, shop.Vigour, shop_Vigour);
        assert_true(vigour->current == vigour->max && vigour->cooldown == 1);
        seen |= 1U << vigour->max;
    }
    assert_int_equal(seen, 0x1f << 8);
    const kith_component_info *rides = kith_component_describe(registry, shop.Rides);
    assert_true(rides->exclusive && rides->despawn_with_target);
    assert_int_equal(kith_component_describe(registry, shop.Loot)->storage, KITH_STORAGE_SPARSE);
    assert_int_equal(kith_component_describe(registry, shop.Vigour)->members[3].role,
                     KITH_FIELD_STATE);
}

static kith_status load_stuff(const char *fields) {
    char schema[128];
    snprintf(schema, sizeof schema, "{record: Stuff, fields: {%s}}", fields);
    kith_registry *registry = kith_registry_create(NULL);
    assert_int_equal(kith_bind_layout(registry, "Stuff", "a:i32 b:map<Stuff,u8>"), KITH_OK);
    const kith_status status = kith_load_memory(
        registry, &(kith_memory_file){"schemas/a.yaml", schema, strlen(schema)}, 1, NULL);
    kith_registry_destroy(registry);
    return status;
}

static void a_record_may_only_gain_fields_at_its_end(void **state) {
    (void)state;
    assert_int_equal(load_stuff("a: i32, b: 'map<Stuff, u8>', c: bool"), KITH_OK);
    assert_int_equal(load_stuff("c: bool, a: i32, b: 'map<Stuff, u8>'"), KITH_ERROR_DATA);
    assert_int_equal(load_stuff("a: i32, b: map<u8>"), KITH_ERROR_DATA);
    assert_int_equal(load_stuff("a: i32"), KITH_ERROR_DATA);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(values_arrive_in_the_structs, create, destroy),
        cmocka_unit_test_setup_teardown(containers_have_typed_access, create, destroy),
        cmocka_unit_test_setup_teardown(changed_names_keep_their_own_values, create, destroy),
        cmocka_unit_test(former_names_are_passed_on),
        cmocka_unit_test_setup_teardown(the_games_own_bindings_stay, create, destroy),
        cmocka_unit_test_setup_teardown(binding_works_after_a_load_and_twice, create, destroy),
        cmocka_unit_test(a_stale_header_is_refused),
        cmocka_unit_test_setup_teardown(records_ranges_and_keys_are_typed, create, destroy),
        cmocka_unit_test(a_record_may_only_gain_fields_at_its_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
