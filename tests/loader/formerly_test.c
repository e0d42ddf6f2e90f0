/* Children that move in their tree, or out of it. */
#include "fixture.h"

#include "registry/revision.h"

static void assert_leads(const char *old, const char *present) {
    const char *found =
        kith_static_id_name(last.registry, kith_static_id_once_named(last.registry, old));
    assert_string_equal(found ? found : "nowhere", present);
}

static void a_child_moves_in_every_copy_of_its_tree(void **state) {
    (void)state;
    load(GAME DATA "- id: ship\n"
                   "  formerly: boat\n"
                   "  children:\n"
                   "    deck:\n"
                   "      children:\n"
                   "        gun: {formerly: ship/cannon, children: {sight: {formerly: scope}}}\n"
                   "        oar: {formerly: [boat/paddle, ship/hold/oar]}\n"
                   "- {id: galley, extends: ship}\n"
                   "- {id: wreck, extends: ship, children: {$remove: deck}}\n"
                   "- {id: fleet, children: {first: {extends: galley}}}\n");
    assert_leads("ship/cannon", "ship/deck/gun");
    assert_leads("boat/cannon/scope", "ship/deck/gun/sight");
    assert_leads("boat/paddle", "ship/deck/oar");
    assert_leads("boat/hold/oar", "ship/deck/oar");
    assert_leads("galley/paddle", "galley/deck/oar");
    assert_leads("fleet/first/cannon", "fleet/first/deck/gun");
    static const char *const lost[] = {"ship/hold", "wreck/cannon", "scope", "ship/", "/", ""};
    for (size_t i = 0; i < KITH_COUNT(lost); i++) {
        assert_leads(lost[i], "nowhere");
    }
}

static void a_child_becomes_a_definition_or_joins_another(void **state) {
    (void)state;
    load(GAME DATA "- {id: ship}\n"
                   "- {id: galley, extends: ship}\n"
                   "- {id: raft, formerly: ship/raft, children: {rope: }}\n"
                   "- {id: a_port, extends: port}\n"
                   "- {id: port, children: {flag: {formerly: sunk/flag}}}\n");
    assert_leads("ship/raft", "raft");
    assert_leads("galley/raft/rope", "raft/rope");
    assert_leads("sunk/flag", "port/flag");
    assert_leads("a_port/raft", "nowhere");
}

static void a_former_id_leads_to_one_entity(void **state) {
    (void)state;
    load(GAME DATA
         "- id: ship\n"
         "  children:\n"
         "    mast: {formerly: [pole, ship/pole]}\n"
         "    sail: {formerly: [@former-name@ship/mast, ship/b]}\n"
         "- {id: galley, extends: ship}\n"
         "- {patch: ship, children: {mast: {formerly: [pole, ship/pole, ship/c]}}}\n"
         "- {id: one, formerly: [ship/a, @former-name@ship/pole, @former-name@galley/b]}\n"
         "- {id: two, formerly: [@bad-name@ship/, @bad-name@ship/../x, @bad-name@/x]}\n"
         "- {id: three, children: {x: {formerly: old}, y: {formerly: @former-name@three/old}}}\n"
         "- {id: four, children: {x: {formerly: four/z}, y: {formerly: @former-name@four/z}}}\n"
         "- {id: five, extends: four}\n");
    assert_contains(said(), "warning former-name: 'ship/mast' is still in use");
    assert_contains(said(), "'galley/b' is given as a former name of both 'galley/sail' and 'one'");
    assert_contains(said(), "of both 'three/x' and 'three/y'");
    load("--- schemas/a.yaml\n{component: A, formerly: @bad-name@a/b}\n");
}

static void an_old_name_of_a_child_or_a_mode_is_not_taken_in_silence(void **state) {
    (void)state;
    load(GAME DATA
         "- {id: orc, children: {blade: {formerly: dagger}}, modes: {mad: {formerly: angry}}}\n"
         "- id: brute\n"
         "  extends: orc\n"
         "  children: {@former-name@dagger: {}}\n"
         "  modes: {@former-name@angry: {}}\n"
         "- {id: chief, extends: brute}\n");
    assert_contains(said(), "warning former-name: in 'brute', 'dagger' is still in use");
    assert_contains(said(), "to change the child that had this name, write 'blade'");
    assert_contains(said(), "to change the mode that had this name, write 'mad'");

    load("--- schemas/a.yaml\n{relation: R}\n" DATA "- id: orc\n"
         "  children: {blade: {formerly: dagger, children: {gem: {}}}}\n"
         "  relations: {R: {@unknown-entity@dagger/gem: {}}}\n");
    assert_contains(said(), "it was renamed to 'blade/gem'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        loader_test(a_child_moves_in_every_copy_of_its_tree),
        loader_test(a_child_becomes_a_definition_or_joins_another),
        loader_test(a_former_id_leads_to_one_entity),
        loader_test(an_old_name_of_a_child_or_a_mode_is_not_taken_in_silence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
