/* Typed reading of every kind of value, and interning. */
#include "support/stage_load.h"

#include <stdio.h>
#include <stdlib.h>

static const kith_component_static_data *load_entry(stage *game) {
    stage_load(
        game,
        "- {enum: Faction, values: [neutral, monster]}\n"
        "- {struct: Drop, fields: {item: definition, chance: f32}}\n"
        "- {variant: Effect, cases: {Heal: {amount: i32}, Stun: {}}}\n"
        "- component: All\n"
        "  fields: {flag: bool, i8: i8, i16: i16, i32: i32, i64: i64, u8: u8, u16: u16, u32: u32,\n"
        "           u64: u64, f32: f32, f64: f64, text: string, v2: vec2, v3: vec3, v4: vec4,\n"
        "           tint: color, file: asset, what: definition, none: definition, who: entity,\n"
        "           nobody: entity, side: Faction, drops: list<Drop>, prices: map<u8>,\n"
        "           effects: list<Effect>, idle: Effect, extra: any, empty: map<i8>}\n",
        "- id: all\n"
        "  components:\n"
        "    All: {flag: true, i8: -128, i16: -32768, i32: -2147483648, i64: "
        "-9223372036854775808,\n"
        "          u8: 255, u16: 65535, u32: 4294967295, u64: 18446744073709551615, f32: 0.1,\n"
        "          f64: -2.5, text: \"a\\\"\\n\", v2: [1, 2], v3: [1, 2, 3], v4: [1, 2, 3, 4],\n"
        "          tint: '#ff8000', file: a.png, what: all, who: ., side: monster,\n"
        "          drops: [{chance: 0.5}], prices: {sword: 9, axe: 6},\n"
        "          effects: [{Heal: {amount: 3}}, Stun],\n"
        "          extra: {z: [-1, 1.5, null, true, 18446744073709551615], a: text}}\n");
    return kith_static_data_find(kith_static_data(game->registry, stage_id(game, "all")), "All");
}

static void integers_are_exact_and_refused_where_they_do_not_fit(void **state) {
    stage *game = *state;
    const kith_component_static_data *entry = load_entry(game);
    for (unsigned bits = 8; bits <= 64; bits *= 2) {
        char name[8];
        int64_t whole = 1;
        uint64_t natural = 1;
        double number = 0;
        const uint64_t most = UINT64_MAX >> (64 - bits);
        (void)snprintf(name, sizeof name, "i%u", bits);
        assert_false(kith_value_uint(kith_static_field(entry, name), &natural));
        assert_true(kith_value_int(kith_static_field(entry, name), &whole));
        assert_true(kith_value_number(kith_static_field(entry, name), &number));
        assert_true(natural == 1 && whole == -(int64_t)(most / 2) - 1 && number == (double)whole);
        name[0] = 'u';
        assert_int_equal(kith_value_int(kith_static_field(entry, name), &whole), bits < 64);
        assert_true(kith_value_uint(kith_static_field(entry, name), &natural));
        assert_true(kith_value_number(kith_static_field(entry, name), &number));
        assert_true(natural == most && number == (double)most);
    }
}

typedef struct readings {
    bool flag;
    int64_t whole;
    double number;
    const char *text, *path;
    kith_vec2 v2;
    kith_vec3 v3;
    kith_vec4 v4;
    kith_color color;
    kith_static_id id;
    const kith_any *any;
    const kith_type_case *which;
} readings;

/* Logs the readers that accept the value. */
static readings read_all(stage *game, kith_value value) {
    readings got = {0};
    const struct {
        const char *name;
        bool accepted;
    } readers[] = {
        {"bool", kith_value_bool(value, &got.flag)},
        {"int", kith_value_int(value, &got.whole)},
        {"number", kith_value_number(value, &got.number)},
        {"string", kith_value_string(value, &got.text)},
        {"vec2", kith_value_vec2(value, &got.v2)},
        {"vec3", kith_value_vec3(value, &got.v3)},
        {"vec4", kith_value_vec4(value, &got.v4)},
        {"color", kith_value_color(value, &got.color)},
        {"definition", kith_value_definition(value, &got.id)},
        {"any", kith_value_any(value, &got.any)},
        {"case", kith_value_case(value, &got.which)},
        {"path", kith_value_path(game->registry, value, &got.path)},
    };
    for (size_t i = 0; i < KITH_COUNT(readers); i++) {
        if (readers[i].accepted) {
            stage_note(game, readers[i].name);
        }
    }
    return got;
}

static void each_reader_takes_its_own_kinds_alone(void **state) {
    stage *game = *state;
    const kith_component_static_data *entry = load_entry(game);
    assert_true(read_all(game, kith_static_field(entry, "flag")).flag);
    assert_true(read_all(game, kith_static_field(entry, "f32")).number == 0.1F);
    assert_true(read_all(game, kith_static_field(entry, "f64")).number == -2.5);
    assert_string_equal(read_all(game, kith_static_field(entry, "text")).text, "a\"\n");
    assert_string_equal(read_all(game, kith_static_field(entry, "file")).text, "a.png");
    assert_log(game, "bool number number string string");
    assert_true(read_all(game, kith_static_field(entry, "v2")).v2.y == 2);
    assert_true(read_all(game, kith_static_field(entry, "v3")).v3.z == 3);
    assert_true(read_all(game, kith_static_field(entry, "v4")).v4.w == 4);
    assert_int_equal(read_all(game, kith_static_field(entry, "tint")).color.g, 0x80);
    assert_int_equal(read_all(game, kith_static_field(entry, "what")).id.index,
                     stage_id(game, "all").index);
    assert_log(game, "vec2 vec3 vec4 color definition");
    assert_string_equal(read_all(game, kith_static_field(entry, "who")).path, ".");
    assert_null(read_all(game, kith_static_field(entry, "nobody")).path);
    assert_string_equal(read_all(game, kith_static_field(entry, "side")).which->name, "monster");
    assert_null(read_all(game, kith_static_field(entry, "idle")).which);
    read_all(game, kith_static_field(entry, "drops"));
    read_all(game, kith_static_field(entry, "unknown"));
    read_all(game, kith_static_field(NULL, "flag"));
    read_all(game, (kith_value){kith_type_find(game->registry, "Faction"), &(uint32_t){2}});
    read_all(game,
             (kith_value){kith_type_find(game->registry, "Effect"), &(kith_variant){.which = 3}});
    read_all(game, (kith_value){kith_type_find(game->registry, "i32"), NULL});
    assert_log(game, "path path case case");
}

static void walks_can_be_chained_and_checked_at_the_end(void **state) {
    stage *game = *state;
    const kith_value all = kith_static_value(load_entry(game));
    assert_int_equal(kith_value_count(all), 28);
    assert_string_equal(kith_value_key(all, 1), "i8");
    assert_null(kith_value_key(all, 28));

    const kith_value prices = kith_value_field(all, "prices");
    assert_string_equal(kith_value_key(prices, 0), "axe");
    assert_int_equal(read_all(game, kith_value_at(prices, 1)).whole, 9);
    assert_int_equal(read_all(game, kith_value_field(prices, "axe")).whole, 6);
    assert_null(KITH_MAP_FIND(*(const kith_map *)prices.data, uint8_t, "bow"));

    const kith_value effects = kith_value_field(all, "effects");
    assert_int_equal(kith_value_count(effects), 2);
    assert_null(kith_value_key(effects, 0));
    assert_string_equal(kith_value_key(kith_value_at(effects, 0), 0), "amount");
    assert_int_equal(read_all(game, kith_value_field(kith_value_at(effects, 0), "amount")).whole,
                     3);
    assert_string_equal(read_all(game, kith_value_at(effects, 1)).which->name, "Stun");

    const kith_value nothing[] = {
        kith_static_value(NULL),
        kith_value_at(effects, 2),
        kith_value_at(prices, 2),
        kith_value_at(all, 28),
        kith_value_field(all, NULL),
        kith_value_field(prices, "bow"),
        kith_value_field(prices, NULL),
        kith_value_field(effects, "amount"),
        kith_value_field(kith_value_at(effects, 1), "amount"),
        kith_value_field(kith_value_field(all, "idle"), "amount"),
        kith_value_field(kith_value_field(all, "empty"), "a"),
        kith_value_at(kith_value_field(all, "flag"), 0),
    };
    for (size_t i = 0; i < KITH_COUNT(nothing); i++) {
        assert_int_equal(kith_value_kind(kith_value_field(kith_value_at(nothing[i], 0), "x")),
                         KITH_KIND_NONE);
        assert_int_equal(kith_value_kind(nothing[i]), KITH_KIND_NONE);
        assert_int_equal(kith_value_count(nothing[i]), 0);
        assert_null(kith_value_key(nothing[i], 0));
    }
}

static void any_keeps_what_was_written(void **state) {
    stage *game = *state;
    const kith_any *extra = read_all(game, kith_static_field(load_entry(game), "extra")).any;
    assert_string_equal(extra->keys[0], "z");
    assert_string_equal(kith_any_find(extra, "a")->as.string, "text");
    const kith_any *list = kith_any_find(extra, "z");
    const kith_any_kind kinds[] = {KITH_ANY_INT, KITH_ANY_FLOAT, KITH_ANY_NULL, KITH_ANY_BOOL,
                                   KITH_ANY_UINT};
    for (size_t i = 0; i < KITH_COUNT(kinds); i++) {
        assert_int_equal(kith_any_kind_of(list->as.items[i]), kinds[i]);
    }
    assert_null(kith_any_find(extra, "b"));
    assert_null(kith_any_find(list, "z"));
    assert_null(kith_any_find(NULL, "z"));
}

/* JSON's white space is no part of the contract. */
static void squeeze(char *text) {
    char *end = text;
    for (; *text; text++) {
        if (*text != ' ') {
            *end++ = *text;
        }
    }
    *end = '\0';
}

static void formatting_gives_json_and_cuts_like_snprintf(void **state) {
    stage *game = *state;
    const kith_value all = kith_static_value(load_entry(game));
    char text[1024];
    const size_t length = kith_value_format(game->registry, all, text, sizeof text);
    assert_int_equal(length, strlen(text));
    assert_int_equal(kith_value_format(game->registry, all, NULL, 0), length);
    for (size_t size = 1; size <= length; size++) {
        char cut[sizeof text];
        cut[size] = '!';
        assert_int_equal(kith_value_format(game->registry, all, cut, size), length);
        assert_true(strlen(cut) == size - 1 && strncmp(cut, text, size - 1) == 0 &&
                    cut[size] == '!');
    }
    squeeze(text);
    assert_string_equal(
        text,
        "{\"flag\":true,\"i8\":-128,\"i16\":-32768,\"i32\":-2147483648,\"i64\":-"
        "9223372036854775808,"
        "\"u8\":255,\"u16\":65535,\"u32\":4294967295,\"u64\":18446744073709551615,\"f32\":0.1,"
        "\"f64\":-2.5,\"text\":\"a\\\"\\n\",\"v2\":[1,2],\"v3\":[1,2,3],\"v4\":[1,2,3,4],"
        "\"tint\":\"#ff8000ff\",\"file\":\"a.png\",\"what\":\"all\",\"none\":null,\"who\":\".\","
        "\"nobody\":null,\"side\":\"monster\",\"drops\":[{\"item\":null,\"chance\":0.5}],"
        "\"prices\":{\"axe\":6,\"sword\":9},\"effects\":[{\"Heal\":{\"amount\":3}},{\"Stun\":{}}],"
        "\"idle\":null,\"extra\":{\"z\":[-1,1.5,null,true,18446744073709551615],\"a\":\"text\"},"
        "\"empty\":{}}");
}

static void equal_input_is_interned_once_and_never_moves(void **state) {
    stage *game = *state;
    const kith_component_static_data *entry = load_entry(game);
    const char *file = kith_intern_string(game->registry, "a.png");
    assert_ptr_equal(file, read_all(game, kith_static_field(entry, "file")).text);
    kith_list first;
    assert_ok(kith_intern_list(game->registry, (int32_t[]){1, 2}, 2, 4, &first));
    size_t failures = 0;
    for (int32_t i = 0; i < 20000; i++) {
        const int32_t items[] = {1, i};
        kith_list list;
        tally_fail(&game->memory, 1, false);
        const kith_status status = kith_intern_list(game->registry, items, 2, 4, &list);
        tally_fail(&game->memory, 0, false);
        if (status != KITH_OK) {
            failures++;
            assert_int_equal(status, KITH_ERROR_MEMORY);
            assert_ok(kith_intern_list(game->registry, items, 2, 4, &list));
        }
        assert_int_equal(list.items == first.items, i == 2);
        assert_int_equal(KITH_LIST_ITEMS(list, int32_t)[1], i);
    }
    assert_true(failures > 0);
    assert_ptr_equal(kith_intern_string(game->registry, "a.png"), file);
    assert_ok(kith_intern_list(game->registry, NULL, 0, 4, &first));
    assert_true(first.items == NULL && first.count == 0);
    assert_int_not_equal(kith_intern_list(game->registry, file, SIZE_MAX, 4, &first), KITH_OK);
    assert_int_equal(kith_intern_list(game->registry, NULL, 1, 4, &first), KITH_ERROR_ARGUMENT);
    assert_null(kith_intern_string(game->registry, NULL));
}

static void readers_refuse_a_null_destination_and_tell_paths_from_handles(void **state) {
    stage *game = *state;
    kith_world *world = game->world;
    const kith_component_static_data *entry = load_entry(game);
    assert_false(kith_value_bool(kith_static_field(entry, "flag"), NULL));
    assert_false(kith_value_int(kith_static_field(entry, "u8"), NULL));
    assert_false(kith_value_number(kith_static_field(entry, "f32"), NULL));
    assert_false(kith_value_case(kith_static_field(entry, "side"), NULL));
    assert_false(kith_value_path(game->registry, kith_static_field(entry, "who"), NULL));

    const kith_entity entity = kith_spawn(world);
    const kith_value live = {kith_type_find(game->registry, "entity"), &entity};
    kith_entity read = NO_ENTITY;
    assert_false(kith_value_entity(kith_static_field(entry, "who"), &read));
    assert_false(kith_value_entity(kith_static_field(entry, "u64"), &read));
    assert_false(kith_value_path(game->registry, live, &(const char *){NULL}));
    assert_true(kith_value_entity(live, &read));
    assert_entity(read, entity);
    char text[32];
    kith_value_format(game->registry, live, text, sizeof text);
    assert_int_equal(strtoull(text, NULL, 10), entity.bits);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(integers_are_exact_and_refused_where_they_do_not_fit),
        stage_test(each_reader_takes_its_own_kinds_alone),
        stage_test(walks_can_be_chained_and_checked_at_the_end),
        stage_test(any_keeps_what_was_written),
        stage_test(formatting_gives_json_and_cuts_like_snprintf),
        stage_test(equal_input_is_interned_once_and_never_moves),
        stage_test(readers_refuse_a_null_destination_and_tell_paths_from_handles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
