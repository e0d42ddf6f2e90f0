/* Comparing values by content, as list operators, reloads and saves do. */
#include "registry/reflect/values.h"
#include "support/stage_load.h"

/* Each list holds distinct values. The game's own copies, which are not interned, must compare
 * like the registry's, so the same data goes into two registries. */
static kith_value load_lists(stage *game) {
    stage_load(game,
               "- {variant: Effect, cases: {Heal: {amount: i32}, Harm: {amount: i32}, Stun: {}}}\n"
               "- component: Lists\n"
               "  fields: {anys: list<any>, effects: list<Effect>, maps: list<map<string>>}\n",
               "- id: lists\n"
               "  components:\n"
               "    Lists:\n"
               "      anys: [null, true, false, 1, 2, 1.5, a, b, [], [1], [2], [1, 2], {}, {a: 1}, "
               "{a: 2}, {b: 1}]\n"
               "      effects: [Stun, Heal, Harm, {Heal: {amount: 1}}]\n"
               "      maps: [{}, {a: x}, {a: y}, {b: x}, {a: x, b: x}]\n");
    return kith_static_value(kith_static_data(game->registry, stage_id(game, "lists"))->components);
}

static void values_are_equal_by_content_alone(void **state) {
    stage *game = *state;
    stage other;
    stage_open(&other);
    const kith_value ours = load_lists(game);
    const kith_value theirs = load_lists(&other);
    assert_int_equal(kith_value_count(ours), 3);
    for (size_t field = 0; field < kith_value_count(ours); field++) {
        const size_t count = kith_value_count(kith_value_at(ours, field));
        for (size_t i = 0; i < count * count; i++) {
            const kith_value left = kith_value_at(kith_value_at(ours, field), i / count);
            const kith_value right = kith_value_at(kith_value_at(theirs, field), i % count);
            assert_int_equal(kith_values_equal(left.type, left.data, right.data),
                             i / count == i % count);
        }
    }
    stage_close(&other);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(values_are_equal_by_content_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
