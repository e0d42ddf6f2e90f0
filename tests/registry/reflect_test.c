/* The value interface: traits, the walk, the cursor and entity paths. */
#include "registry/reflect/cursor.h"
#include "registry/reflect/entity_path.h"
#include "registry/reflect/walk.h"
#include "support/stage_load.h"

static void every_kind_has_traits_that_agree(void **state) {
    (void)state;
    for (kith_kind kind = KITH_KIND_BOOL; (int)kind < KITH_KIND_LIMIT; kind++) {
        const kith_kind_traits *traits = kith_traits_of(kind);
        assert_non_null(traits->name);
        assert_int_equal(kith_kind_is(kind, KITH_TRAIT_PRIMITIVE) + kith_kind_is_container(kind) +
                             kith_kind_is(kind, KITH_TRAIT_DECLARED),
                         1);
        assert_int_equal(traits->size == 0,
                         kith_kind_is(kind, KITH_TRAIT_FIELDS | KITH_TRAIT_INLINE));
        assert_int_equal(kith_traits_of(traits->family)->family, traits->family);
    }
}

static kith_value load_bag(stage *game) {
    stage_load(game,
               "- {variant: Effect, cases: {Heal: {by: i32}, Stun: {}}}\n"
               "- {component: Bag, fields: {list: list<u8>, map: map<Effect>, last: bool}}\n",
               "- {id: bag, components: {Bag: {list: [1, 2, 3, 4, 5],\n"
               "                               map: {a: {Heal: {by: 7}}, b: Stun, c: Heal}}}}\n");
    return kith_static_value(kith_static_data(game->registry, stage_id(game, "bag"))->components);
}

typedef struct trail {
    kith_text text;
    const char *key; /* where to give `order` */
    kith_walk_order order;
} trail;

static kith_walk_order note_step(kith_walk_step *step, void *context) {
    trail *seen = context;
    if (step->outer) {
        kith_text_format(&seen->text, "%s%zu ", step->field->name, step->index);
    }
    return step->key && strcmp(step->key, seen->key) == 0 ? seen->order : KITH_WALK_INTO;
}

static void expect_walk(kith_value value, const char *key, kith_walk_order order,
                        const char *steps) {
    char bytes[128] = "";
    trail seen = {{.bytes = bytes, .capacity = sizeof bytes}, key, order};
    assert_int_equal(kith_value_walk(value, note_step, &seen), order != KITH_WALK_STOP);
    assert_string_equal(bytes, steps);
}

static void a_walk_goes_depth_first_and_obeys_its_visitor(void **state) {
    const kith_value bag = load_bag(*state);
    expect_walk(bag, "list", KITH_WALK_OVER, "list0 map1 map0 by0 map1 map2 by0 last2 ");
    expect_walk(bag, "a", KITH_WALK_STOP, "list0 list0 list1 list2 list3 list4 map1 map0 ");
}

/* Equal content is interned once, so a faithful copy has the same bytes. */
static void a_cursor_builds_what_the_loader_does(void **state) {
    stage *game = *state;
    const kith_value bag = load_bag(game);
    kith_arena scratch = {.allocator = &(kith_allocator){0}};
    kith_cursor cursor = {0};
    uint64_t built[3];
    for (size_t field = 0; field < 2; field++) {
        const kith_value whole = kith_value_at(bag, field);
        const kith_contents contents = kith_contents_of(whole);
        kith_cursor_begin(&cursor, &scratch, contents.element);
        for (size_t i = 0; i < contents.count; i++) {
            const char *key = kith_contents_key(&contents, i);
            assert_non_null(kith_cursor_add(&cursor, key));
            kith_cursor_drop(&cursor);
            memcpy(kith_cursor_add(&cursor, key), kith_contents_at(&contents, i).data,
                   contents.element->size);
        }
        assert_true(kith_cursor_finish(&cursor, game->registry, whole.type, built));
        assert_memory_equal(built, whole.data, whole.type->size);
    }
    const kith_value heal = kith_value_field(kith_value_field(bag, "map"), "a");
    kith_cursor_begin(&cursor, &scratch, heal.type->cases->type);
    memcpy(kith_cursor_add(&cursor, NULL), &(int32_t){7}, sizeof(int32_t));
    assert_true(
        kith_cursor_finish_case(&cursor, game->registry, heal.type, heal.type->cases, built));
    assert_memory_equal(built, heal.data, heal.type->size);
    kith_arena_release(&scratch);
}

static void a_path_leads_to_an_id_within_the_tree(void **state) {
    (void)state;
    const char *const paths[][2] = {{".", "tank/gun"},
                                    {"..", "tank"},
                                    {"../hull/hatch", "tank/hull/hatch"},
                                    {"...", "tank/gun/..."}};
    kith_text id = {.allocator = &(kith_allocator){0}};
    for (size_t i = 0; i < KITH_COUNT(paths); i++) {
        assert_true(kith_entity_path_target(&id, "tank/gun", paths[i][0]));
        assert_string_equal(kith_text_string(&id), paths[i][1]);
    }
    assert_false(kith_entity_path_target(&id, "tank/gun", "../../tank"));
    kith_text_release(&id);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_has_traits_that_agree),
        stage_test(a_walk_goes_depth_first_and_obeys_its_visitor),
        stage_test(a_cursor_builds_what_the_loader_does),
        cmocka_unit_test(a_path_leads_to_an_id_within_the_tree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
