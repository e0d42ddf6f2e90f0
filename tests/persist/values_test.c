/* Records, checked keys, ranges, optionals and the game's own member types, through a save. */
#include "version.h"

#include <kith/loader.h>
#include <stdlib.h>

#define HERO(fields) "- {id: hero, components: {F: {" fields "}}}\n"
#define FLASK                                                                                      \
    "- {component: F, fields: {kind: Reagent, holds: 'map<Reagent, i32>',"                         \
    " spawns: 'map<definition, i32>'}}\n"
#define RECORDS "- {record: Reagent}\n" FLASK
#define FILLED HERO("kind: water, holds: {oil: 1, water: 2}, spawns: {rat: 3}")
#define REAGENT(id) "- {record: Reagent, id: " id "}\n"

static void records_and_keys_follow_renames(void **state) {
    version *game = *state;
    play(game, RECORDS, FILLED REAGENT("oil") REAGENT("water") "- {id: rat}", NULL);
    save(game, true);
    expect_inspected(game, "\"kind\": \"water\"");
    damage_each_byte(game);
    load(game, RECORDS,
         HERO("") REAGENT("oil")
             REAGENT("aqua, formerly: [water]") "- {id: mouse, formerly: [rat]}",
         NULL);
    restore_surely(game, (kith_restore_options){0}, 0);
    expect_field(game, "F", "kind", "\"aqua\"");
    expect_field(game, "F", "holds", "{\"aqua\": 2, \"oil\": 1}");
    expect_field(game, "F", "spawns", "{\"mouse\": 3}");

    load(game, RECORDS, HERO("kind: oil") REAGENT("oil") "- {id: rat}", NULL);
    restore_skipping(game, 2, "unknown-definition", "water");
    expect_field(game, "F", "kind", "\"oil\"");
    expect_field(game, "F", "holds", "{\"oil\": 1}");
}

static void an_enum_becomes_a_record_type(void **state) {
    version *game = *state;
    play(game, "- {enum: Reagent, values: [water, oil]}\n" FLASK, FILLED "- {id: rat}", NULL);
    save(game, true);
    load(game, RECORDS, HERO("") REAGENT("oil") REAGENT("water") "- {id: rat}", NULL);
    restore(game, false, KITH_OK, 0);
    expect_field(game, "F", "kind", "\"water\"");
    expect_field(game, "F", "holds", "{\"oil\": 1, \"water\": 2}");
}

static void a_save_warns_of_a_record_that_was_deleted(void **state) {
    static const char data[] = HERO("") REAGENT("oil") "- {id: rat}";
    const kith_memory_file files[] = {{"schemas/a.yaml", RECORDS, strlen(RECORDS)},
                                      {"data/a.yaml", data, strlen(data)}};
    version *game = *state;
    play(game, RECORDS, FILLED REAGENT("oil") REAGENT("water") "- {id: rat}", NULL);
    assert_int_equal(kith_load_memory(game->registry, files, 2, NULL), KITH_OK);
    save_surely(game, NULL, 0, 2);
    expect_problem(game->problems, KITH_SEVERITY_WARNING, "unknown-definition", "F.kind");
    expect_problem(game->problems, KITH_SEVERITY_WARNING, "unknown-definition", "F.holds");
}

static void of_two_keys_that_become_one_the_present_name_stays(void **state) {
    static const char data[] = HERO("") REAGENT("water, formerly: oil") "- {id: rat}";
    const kith_memory_file files[] = {{"schemas/a.yaml", RECORDS, strlen(RECORDS)},
                                      {"data/a.yaml", data, strlen(data)}};
    version *game = *state;
    play(game, RECORDS, FILLED REAGENT("oil") REAGENT("water") "- {id: rat}", NULL);
    save(game, true);
    load(game, RECORDS, data, NULL);
    restore_skipping(game, 1, "duplicate-key", "have become one");
    expect_field(game, "F", "holds", "{\"water\": 2}");

    play(game, RECORDS, FILLED REAGENT("oil") REAGENT("water") "- {id: rat}", NULL);
    assert_int_equal(kith_load_memory(game->registry, files, 2, NULL), KITH_OK);
    save_surely(game, NULL, 0, 1);
    expect_problem(game->problems, KITH_SEVERITY_WARNING, "duplicate-key", "F.holds");
    load(game, RECORDS, data, NULL);
    restore(game, false, KITH_OK, 0);
    expect_field(game, "F", "holds", "{\"water\": 2}");
}

static void ranges_and_optionals_come_back_and_convert(void **state) {
    version *game = *state;
    play(game, "{component: F, fields: {r: range<i8>, a: optional<i8>, b: optional<i8>, c: i8}}",
         HERO("r: [-2, 5], a: 4, c: 6"), NULL);
    save(game, true);
    expect_inspected(game, "\"r\": [-2, 5], \"a\": 4, \"b\": null");
    damage_each_byte(game);
    load(game,
         "{component: F, fields: {r: range<i64>, a: i32, b: optional<i32>, c: optional<i32>}}",
         HERO("b: 1"), NULL);
    restore(game, false, KITH_OK, 0);
    expect_field(game, "F", "r", "[-2, 5]");
    expect_field(game, "F", "a", "4");
    expect_field(game, "F", "b", "null");
    expect_field(game, "F", "c", "6");
}

static void the_farms_pack_is_that_of_its_sources(void **state) {
    version *game = *state;
    const char *const mod = "../farm";
    const kith_load_options options = {
        .folder = GAME_FIXTURES "/project", .mods = &mod, .mod_count = 1};
    load(game, "", "", NULL);
    assert_int_equal(kith_load_with(game->registry, &options, NULL), KITH_OK);
    assert_int_equal(kith_pack_write_memory(game->registry, &game->save, NULL), KITH_OK);
    kith_buffer fixture = read_whole(FARM_PACK);
    assert_int_equal(game->save.size, fixture.size);
    assert_memory_equal(game->save.bytes, fixture.bytes, fixture.size);
    kith_buffer_release(&fixture);
}

/* As a std::vector with room of its own: it points into itself, so it may not move by memcpy. */
typedef struct Numbers {
    int32_t *items;
    uint32_t count;
    int32_t room[4];
} Numbers;

typedef struct F {
    Numbers given, played;
} F;

static void set_numbers(Numbers *numbers, const int32_t *items, uint32_t count) {
    *numbers = (Numbers){.items = numbers->room, .count = count};
    for (uint32_t i = 0; i < count; i++) {
        numbers->room[i] = items[i];
    }
}

static bool view(const void *member, void *value, const kith_allocator *scratch, void *context) {
    (void)scratch, (void)context;
    const Numbers *numbers = member;
    assert_ptr_equal(numbers->items, numbers->room);
    *(kith_list *)value = (kith_list){.items = numbers->items, .count = numbers->count};
    return true;
}

static bool make(void *member, const void *value, void *context) {
    (void)context;
    const kith_list *list = value;
    set_numbers(member, list->items, list->count);
    return true;
}

static void swap(void *left, void *right, void *context) {
    (void)context;
    const Numbers was = *(Numbers *)left;
    set_numbers(left, ((Numbers *)right)->items, ((Numbers *)right)->count);
    set_numbers(right, was.room, was.count);
}

static void discard(void *member, void *context) {
    (void)context;
    assert_ptr_equal(((Numbers *)member)->items, ((Numbers *)member)->room);
}

static bool construct(void *component, const kith_setup *setup) {
    (void)setup;
    set_numbers(&((F *)component)->given, NULL, 0);
    set_numbers(&((F *)component)->played, NULL, 0);
    return true;
}

static void move(void *to, void *from, void *context) {
    const F *old = from;
    discard(&((F *)from)->given, context);
    set_numbers(&((F *)to)->given, old->given.items, old->given.count);
    set_numbers(&((F *)to)->played, old->played.items, old->played.count);
}

static void destroy(void *component, kith_entity entity, void *context) {
    (void)entity;
    discard(&((F *)component)->played, context);
}

static void members_of_the_games_own_types_are_saved_by_field(void **state) {
    static const char schema[] = "{component: F, fields: {given: list<i32>, played: list<i32>}}";
    static const kith_adapter adapter = {view, make, swap, discard, NULL, sizeof(int32_t)};
    const kith_field fields[] = {KITH_FIELD_ADAPTED(F, given, "list<i32>", &adapter),
                                 KITH_FIELD_ADAPTED(F, played, "list<i32>", &adapter)};
    const kith_binding bindings[] = {{KITH_STRUCT(F), KITH_FIELDS(fields), .construct = construct,
                                      .destroy = destroy, .move = move},
                                     {0}};
    version *game = *state;
    play(game, schema, HERO("given: [1], played: [2]"), bindings);
    for (int others = 0; others < 40; others++) {
        spawn(game, "hero");
    }
    set_numbers(&KITH_GET(game->world, game->hero, component(game, "F"), F)->played,
                (const int32_t[]){7, 8}, 2);
    save_surely(game, NULL, 0, 0);
    expect_inspected(game, "{\"fields\": {\"played\": [7, 8]}}");
    load(game, schema, HERO("given: [3], played: [4]"), bindings);
    spawn(game, "hero");
    restore_surely(game, (kith_restore_options){0}, 0);
    const F *restored = KITH_GET(game->world, game->hero, component(game, "F"), F);
    assert_int_equal(restored->given.items[0], 3);
    assert_int_equal(restored->played.count, 2);
    assert_int_equal(restored->played.items[1], 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        VERSIONS(records_and_keys_follow_renames),
        VERSIONS(an_enum_becomes_a_record_type),
        VERSIONS(a_save_warns_of_a_record_that_was_deleted),
        VERSIONS(of_two_keys_that_become_one_the_present_name_stays),
        VERSIONS(ranges_and_optionals_come_back_and_convert),
        VERSIONS(the_farms_pack_is_that_of_its_sources),
        VERSIONS(members_of_the_games_own_types_are_saved_by_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
