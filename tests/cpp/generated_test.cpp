/* The headers that `kith gen --cpp` writes. */
#include "awkward.hpp"
#include "components.hpp"
#include "workshop.hpp"

#include "test.hpp"

namespace {

void types_are_known_by_their_structs(void **) {
    kith::Registry registry;
    assert_ok(schema_bind(registry));
    assert_true(registry.load(PROJECT).print());
    const kith::World world(registry);
    const kith_entity goblin = world.spawn("goblin");
    assert_int_equal(world.get<Health>(goblin)->current, 100);
    assert_int_equal(world.get<Health>(goblin)->side, Faction_monster);
    assert_ok(world.add<Frozen>(goblin));
    assert_int_equal((world.query<Health, Frozen>().count()), 1);
    assert_ok(world.relate<Likes>(goblin, goblin));
    assert_int_equal(world.relation_data<Likes>(goblin, goblin)->much, 3);

    float chances = 0;
    for (const Drop &drop : world.get<Loot>(goblin)->drops) {
        chances += drop.item == registry.find("coin") ? drop.chance : 0;
    }
    assert_true(chances == 0.5F);
    kith::Array<kith_entity> &items = world.get<Bag>(goblin)->items;
    assert_ok(items.push(world, goblin));
    assert_ok(items.remove(world, 0));
    assert_true(items.size() == 1 && items[0] == goblin);

    const Ward &ward = *world.get<Ward>(goblin);
    const auto frost = registry.find<Element>("frost");
    assert_true(ward.grid[1][0] == 3 && ward.against != frost);
    assert_true(registry.record(ward.against)->power == 2);
    assert_null(registry.record(Element{}));
    assert_true((registry.records<Element>() == std::vector<Element>{ward.against, frost}));
    assert_true(*ward.resist.find(registry, frost) == 0.25F);
    assert_ptr_equal(ward.resist.find("frost"), &ward.resist.value_at(0));
    assert_null(ward.resist.find(registry, ward.against));
}

void the_game_may_bind_first(void **) {
    struct OwnLoot {
        std::vector<Drop> drops;
    };
    kith::Registry registry;
    int made = 0;
    registry.bind<Health>(Health_binding(),
                          kith::on_construct([&](Health &, const kith_setup &) { made++; }));
    registry.bind<OwnLoot>("Loot", kith::field("drops", &OwnLoot::drops));
    assert_ok(schema_bind(registry));
    assert_true(registry.load(PROJECT).print());
    const kith::World world(registry);
    const kith_entity goblin = world.spawn("goblin");
    assert_true(made == 1 && world.get<Health>(goblin)->max == 100);
    assert_int_equal(world.get<OwnLoot>(goblin)->drops.size(), 1);
    assert_null(world.get<Loot>(goblin));
}

void awkward_names_and_every_kind_bind(void **) {
    kith::Registry registry;
    assert_ok(my_bind(registry));
    assert_true(registry.load(KITH_SOURCE_FOLDER "/tests/authoring/awkward").print());
    registry = kith::Registry();
    assert_ok(shop_bind(registry));
    assert_true(registry.load(KITH_SOURCE_FOLDER "/tests/registry/workshop").print());
}

} // namespace

int main() {
    const CMUnitTest tests[] = {
        cmocka_unit_test(types_are_known_by_their_structs),
        cmocka_unit_test(the_game_may_bind_first),
        cmocka_unit_test(awkward_names_and_every_kind_bind),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
