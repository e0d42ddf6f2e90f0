/* <kith/kith.hpp>, with types that the game binds by hand. */
#include <kith/kith.hpp>

#include <stdexcept>
#include <unordered_set>

#include "test.hpp"

namespace {

enum class Faction : uint32_t {
    neutral,
    player,
    monster
};
struct Drop {
    kith_static_id item;
    float chance;
};
struct Position {
    float x, y;
};
struct Velocity {
    float x, y;
};
struct Health {
    int max, current;
    Faction side;
    float regrowth = 7;
};
struct Name {
    std::string text;
    std::vector<std::string> titles;
    std::string nickname;
};
struct Loot {
    std::vector<Drop> drops;
    std::vector<bool> luck;
};
struct Bag {
    std::vector<kith_entity> items;
};
struct Brain {
    std::unique_ptr<int> thought;
};
struct Frozen {};
struct Likes {
    int much;
};
struct Unbound {
    float x, y;
};

/* Knows where it lives, so a memcpy shows. */
struct Counted {
    static inline int alive = 0;
    [[maybe_unused]] static inline bool refuse = false;
    const Counted *self = this;

    Counted() {
#ifdef __cpp_exceptions
        if (refuse) {
            throw std::runtime_error("not today");
        }
#endif
        alive++;
    }
    Counted(const Counted &) : Counted() {}
    Counted(Counted &&other) noexcept {
        assert_ptr_equal(other.self, &other);
        alive++;
    }
    ~Counted() {
        assert_ptr_equal(self, this);
        alive--;
    }
};

struct Prize {
    std::shared_ptr<int> percent;
};

} // namespace

template <>
struct kith::Adapter<Prize> {
    using Value = Drop;

    static std::string type() {
        return "Drop";
    }
    static bool view(const Prize &prize, Drop &drop, const kith_allocator &) {
        drop.chance = static_cast<float>(*prize.percent) / 100;
        drop.item = {};
        return true;
    }
    static Prize make(const Drop &drop) {
        return {std::make_shared<int>(static_cast<int>(drop.chance * 100))};
    }
};

namespace {

kith::Registry bound() {
    using kith::field;
    kith::Registry registry;
    registry.bind<Position>("Position", field("x", &Position::x), field("y", &Position::y));
    registry.bind<Velocity>("Velocity", field("x", &Velocity::x), field("y", &Velocity::y));
    registry.bind<Health>("Health", field("max", &Health::max), field("side", &Health::side),
                          field("now", &Health::current).from("max"));
    registry.bind<Name>("Name", field("text", &Name::text), field("titles", &Name::titles),
                        kith::state("nickname", &Name::nickname));
    registry.bind<Loot>("Loot", field("drops", &Loot::drops).as("list<Drop>"),
                        field("luck", &Loot::luck));
    registry.bind<Bag>("Bag", field("items", &Bag::items));
    registry.bind<Likes>("Likes", field("much", &Likes::much));
    registry.bind<Frozen>("Frozen");
    registry.bind<Brain>("Brain");
    registry.bind<Counted>("Counted");
    assert_ok(registry.error().status);
    return registry;
}

/* The registry goes before its world, which owners allow. */
kith::World loaded_world() {
    kith::Registry registry = bound();
    assert_true(registry.load(PROJECT).print());
    return kith::World(registry);
}

void assert_failed(const kith::World &world, kith_status status, const char *part) {
    assert_int_equal(world.error().status, status);
    assert_contains(world.error().message, part);
    kith_world_clear_error(world);
}

void members_are_filled_from_data(void **) {
    const kith::World world = loaded_world();
    const kith_entity goblin = world.spawn("goblin");
    const Health *health = world.get<const Health>(goblin);
    assert_true(health->current == 100 && health->side == Faction::monster);
    assert_true(health->regrowth == 7);
    assert_contains(world.get<Name>(goblin)->text.c_str(), "stored inline");
    assert_string_equal(world.get<Name>(goblin)->titles.at(1).c_str(), "small");
    assert_true(world.get<Loot>(goblin)->drops.at(0).chance == 0.5F);
    assert_true((world.get<Loot>(goblin)->luck == std::vector<bool>{true, false, true}));
    assert_true(world.get<Bag>(goblin)->items == world.children(goblin));
}

void static_fields_can_be_overridden(void **) {
    const kith::World world = loaded_world();
    const kith_entity goblin = world.spawn("goblin", kith::with_static<Health>("max", 20),
                                           kith::with_static<Name>("text", "Snag"));
    assert_int_equal(world.get<Health>(goblin)->current, 20);
    assert_string_equal(world.get<Name>(goblin)->text.c_str(), "Snag");
    assert_true(world.spawn("goblin", kith::with_static<Health>("max", 2.5F)) == kith_entity{});
    assert_failed(world, KITH_ERROR_ARGUMENT, "f32");
}

void the_game_may_adapt_its_own_types(void **) {
    struct Purse {
        std::vector<Prize> drops;
        float where[2];
    };
    kith::Registry registry;
    registry.bind<Purse>("Loot", kith::field("drops", &Purse::drops),
                         kith::state("where", &Purse::where).as("vec2"));
    assert_ok(registry.load(PROJECT).status);
    const kith::World world(registry);
    const kith_entity goblin = world.spawn("goblin");
    assert_ok(world.add<kith::EntityIdentifier>(goblin));
    assert_int_equal(*world.get<Purse>()->drops.at(0).percent, 50);
    *world.get<Purse>()->drops[0].percent = 25;
    world.get<Purse>()->where[1] = 6;
    kith::Buffer save;
    assert_true(world.save(save).print());
    assert_ok(world.despawn(goblin));
    assert_true(world.restore(save).print());
    assert_int_equal(*world.get<Purse>()->drops.at(0).percent, 25);
    assert_true(world.get<Purse>()->where[1] == 6);
}

void members_are_saved_and_cloned(void **) {
    const kith::World world = loaded_world();
    const kith_entity goblin = world.spawn("goblin");
    assert_ok(world.add<kith::EntityIdentifier>(goblin));
    world.get<Name>(goblin)->nickname = "Snag";
    world.get<Name>(goblin)->titles.emplace_back("saved");
    world.get<Loot>(goblin)->luck.flip();
    const kith_entity preview = world.clone(goblin);
    assert_ok(world.add<kith::Unsaved>(preview));
    kith::Buffer save;
    assert_true(world.save(save).print());
    const kith::World other = loaded_world();
    assert_true(other.restore(save).print());
    assert_int_equal(other.restore(save).status, KITH_ERROR_PRESENT);

    for (const kith_entity copy : {other.only<Name>(), other.clone(other.only<Name>())}) {
        assert_string_equal(other.get<Name>(copy)->nickname.c_str(), "Snag");
        assert_string_equal(other.get<Name>(copy)->titles.at(2).c_str(), "saved");
        assert_true(other.get<Loot>(copy)->luck.at(1));
        assert_true(other.get<Bag>(copy)->items.at(0) == other.child(copy, "purse"));
    }
}

void members_follow_modes_and_become(void **) {
    const kith::World world = loaded_world();
    const kith_entity goblin = world.spawn("goblin", kith::with(&Health::current, 37));
    assert_ok(world.mode_enter(goblin, "enraged"));
    assert_true(world.mode_active(goblin, std::string("enraged")));
    assert_string_equal(world.get<Name>(goblin)->text.c_str(), "Angry");
    assert_ok(world.mode_leave(goblin, "enraged"));
    assert_ok(world.become(goblin, "chief"));
    assert_true(world.is_a(goblin, "chief") && !world.is_a(goblin, "coin"));
    assert_string_equal(world.get<Name>(goblin)->text.c_str(), "Chief");
    assert_true(world.get<Health>(goblin)->current == 37 && world.get<Health>(goblin)->max == 150);
    assert_ok(world.apply(goblin, "chill"));
    assert_true(world.has<Frozen>(goblin));
    assert_ok(world.unapply(goblin, "chill"));
    assert_null(world.try_get<Frozen>(goblin));
    assert_true(world.spawn("gobiln") == kith_entity{});
    assert_failed(world, KITH_ERROR_UNKNOWN, "gobiln");
}

#if KITH_HOT_RELOAD
void members_follow_a_reload(void **) {
    std::string data = "{id: orc, components: {Name: {text: Orc, titles: [big]}}}";
    kith_reloader_options options = {};
    options.files.context = &data;
    options.files.list = [](const char *folder, kith_listing *listing, void *) {
        const bool top = !*folder;
        return (top ? kith_listing_add_folder(listing, "schemas") &&
                          kith_listing_add_folder(listing, "data")
                    : kith_listing_add_file(listing, "all.yaml"))
                   ? KITH_OK
                   : KITH_ERROR_MEMORY;
    };
    options.files.read = [](const char *path, kith_content *content, void *context) {
        const std::string text =
            *path == 's' ? "{component: Name, fields: {text: string, titles: list<string>}}"
                         : *static_cast<std::string *>(context);
        return std::strstr(path, "all.yaml") && kith_content_add(content, text.data(), text.size())
                   ? KITH_OK
                   : KITH_ERROR_ABSENT;
    };
    std::string heard;
    kith::Registry registry;
    registry.bind<Name>(
        "Name", kith::field("text", &Name::text), kith::field("titles", &Name::titles),
        kith::on_reload([&](Name &name, const kith_patch &) { heard = name.text; }));
    kith::Reloader reloader(registry, "", options);
    assert_true(reloader.print());
    const kith::World world(registry);
    Name &name = *world.get<Name>(world.spawn("orc"));
    name.titles = {"mine"};
    data = "{id: orc, components: {Name: {text: Ork, titles: [huge]}}}";
    assert_true(reloader.reload()->ok);
    assert_string_equal(heard.c_str(), "Ork");
    assert_string_equal(world.get<Name>()->titles.at(0).c_str(), "mine");
}
#endif

void the_type_is_checked_and_not_its_size(void **) {
    const kith::World world = loaded_world();
    const kith_entity goblin = world.spawn("goblin");
    assert_null(world.get<Unbound>(goblin));
    assert_failed(world, KITH_ERROR_UNKNOWN, "Unbound' is not bound");
    assert_int_equal(world.set(goblin, Unbound{}), KITH_ERROR_UNKNOWN);
    assert_failed(world, KITH_ERROR_UNKNOWN, "Unbound");
    assert_true(world.spawn("goblin", Unbound{}) == kith_entity{});
    assert_failed(world, KITH_ERROR_UNKNOWN, "Unbound");
    assert_false(world.on<Unbound>(KITH_TOPIC_ADDED, [](const kith_message &) {}).operator bool());
    assert_int_not_equal((world.query<Position, Unbound>().each([](auto &...) { fail(); })), 0);
    assert_failed(world, KITH_ERROR_UNKNOWN, "Unbound");
}

template <int>
struct Numbered {
    int number;
};

template <int... Number>
void bind_numbered(std::integer_sequence<int, Number...>) {
    kith::detail::TypeTable table;
    ((table.reserve(), table.add<Numbered<Number>>({Number + 1})), ...);
    assert_true(((table.find<Numbered<Number>>().index == Number + 1) && ...));
    assert_int_equal(table.find<Unbound>().index, 0);
}

void registries_share_nothing(void **) {
    bind_numbered(std::make_integer_sequence<int, 70>());
    const kith::World first = loaded_world();
    kith::Registry registry;
    registry.bind<Unbound>("Position", kith::sparse);
    const kith::World second(registry);
    assert_ok(second.add(second.spawn(), Unbound{1, 2}));
    assert_int_equal(second.add(second.spawn(), Position{}), KITH_ERROR_UNKNOWN);
    assert_int_equal(first.add(first.spawn(), Unbound{}), KITH_ERROR_UNKNOWN);
    assert_true(kith::WorldView(second, registry).get<Unbound>()->y == 2);
    assert_null(kith::WorldView(first, registry).get<Unbound>(first.spawn("goblin")));
    assert_failed(first, KITH_ERROR_FOREIGN, "another registry");
}

void misfits_are_refused(void **) {
    kith::Registry registry = bound();
    assert_int_equal(registry.bind<Frozen>("Icy").index, 0);
    assert_contains(registry.error().message, "bound under another name");
    assert_int_equal(registry.bind<Unbound>("Position").index, 0);
    assert_contains(registry.error().message, "another type is bound");
    assert_int_equal(registry.id<Unbound>().index, 0);

    struct Pile {
        std::vector<kith_vec3> drops;
    };
    registry = kith::Registry();
    assert_int_equal(registry.bind<Loot>("Loot", kith::field("drops", &Loot::drops)).index, 0);
    assert_contains(registry.error().message, ".as()");
    registry.bind<Pile>("Loot", kith::field("drops", &Pile::drops).as("list<Drop>"));
    const kith::Outcome outcome = registry.load(PROJECT);
    assert_int_equal(outcome.status, KITH_ERROR_DATA);
    assert_contains(kith_diagnostics_at(outcome.problems, 0)->message, "12 bytes");
}

void lifetimes_are_balanced(void **) {
    {
        const kith::World world = loaded_world();
        std::vector<kith_entity> entities(100);
        for (kith_entity &entity : entities) {
            entity = world.spawn("coin");
            assert_ok(world.add<Counted>(entity));
        }
        world.query<Counted>().each([&](kith_entity entity, Counted &) {
            assert_ok(world.add(entity, Name{"short", {}, {}}));
            assert_ok(world.set(entity, Counted()));
        });
        assert_ok(world.despawn(entities[0]));
        assert_ok(world.remove<Counted>(entities[1]));
        assert_int_equal(Counted::alive, 98);
        assert_string_equal(world.get<Name>(entities[99])->text.c_str(), "short");

        kith::Snapshot snapshot = world.snapshot();
        world.get<Name>(entities[99])->text = "changed";
        assert_ok(world.despawn(entities[2]));
        assert_ok(world.restore(snapshot));
        assert_string_equal(world.get<Name>(entities[99])->text.c_str(), "short");
        assert_ok(world.refill(snapshot));
        assert_int_equal(Counted::alive, 2 * 98);
    }
    assert_int_equal(Counted::alive, 0);
}

void a_unique_pointer_is_moved_in(void **) {
    const kith::World world = loaded_world();
    const kith_entity entity = world.spawn("coin");
    assert_ok(world.add(entity, Brain{std::make_unique<int>(1)}));
    Brain second = {std::make_unique<int>(2)};
    assert_int_equal(world.add(entity, std::move(second)), KITH_ERROR_PRESENT);
    assert_non_null(second.thought.get()); /* NOLINT(bugprone-use-after-move): given back */
    assert_ok(world.set(entity, std::move(second)));
    assert_ok(world.add(entity, Frozen{}));
    assert_int_equal(*world.get<Brain>(entity)->thought, 2);
    assert_true(world.clone(entity) == kith_entity{});
    assert_failed(world, KITH_ERROR_ARGUMENT, "Brain");
}

void hooks_capture(void **) {
    struct Sprite {
        int texture;
        std::unique_ptr<int64_t> frame;
    };
    std::vector<std::string> textures;
    kith::Registry registry;
    registry.bind<Sprite>(
        "Sprite", kith::on_construct([](Sprite &sprite, const kith_setup &) {
            sprite.frame = std::make_unique<int64_t>(5);
        }),
        kith::derived(
            "texture", &Sprite::texture, "path",
            [&](int &texture, kith_value path, const kith_setup &setup) {
                const char *text = nullptr;
                if (!kith_value_string(path, &text) || textures.size() == 3) {
                    return kith_fail(&setup, "no room");
                }
                texture = static_cast<int>(textures.size());
                textures.emplace_back(text);
                return true;
            },
            [&](int &texture) { textures.at(static_cast<size_t>(texture)).clear(); }),
        kith::on_save([](const Sprite &sprite,
                         kith_writer *writer) { kith_write_int(writer, *sprite.frame); },
                      [](Sprite &sprite, kith_reader *reader) {
                          return kith_read_int(reader, sprite.frame.get());
                      }));
    assert_true(registry.load(PROJECT).print());
    const kith::World world(registry);
    assert_true(*world.get<Sprite>(world.spawn("banner"))->frame == 5);
    assert_ok(world.despawn(world.only<Sprite>()));
    const kith_entity banner = world.spawn("banner", Sprite{0, std::make_unique<int64_t>(9)});
    kith::Buffer save;
    kith_save_options all = {};
    all.all_entities = true;
    assert_true(world.save(save, all).print());
    assert_ok(world.despawn(banner));
    assert_true(world.restore(save).print());
    assert_true(*world.get<Sprite>()->frame == 9);
    assert_true((textures == std::vector<std::string>{"", "", "banner.png"}));
    assert_true(world.spawn("banner") == kith_entity{});
    assert_failed(world, KITH_ERROR_HOOK, "no room");
}

void terms_give_their_arguments(void **) {
    const kith::World world = loaded_world();
    const kith_entity goblin = world.spawn("goblin", Position{10, 0});
    assert_ok(world.add<Frozen>(world.spawn("goblin")));
    auto moving = world.query<Position, kith::Without<Frozen>, const Velocity>();
    assert_ok(moving.each(
        [](Position &position, const Velocity &velocity) { position.x += velocity.x; }));
    assert_true(moving.count() == 1 && moving.first() == goblin);
    assert_true(world.get<Position>(goblin)->x == 12);

    int with_health = 0, frozen = 0;
    std::unordered_set<kith_entity> seen;
    for (auto [entity, health, ice] : world.query<kith::With<Position>, Health *, Frozen *>()) {
        seen.insert(entity);
        assert_ptr_equal(health, world.try_get<Health>(entity));
        with_health += health != nullptr;
        frozen += ice != nullptr;
    }
    assert_true(seen.size() == 4 && with_health == 2 && frozen == 1);
    assert_int_equal((world.query<kith::Any<Frozen>, kith::Any<Brain>>().count()), 1);

    world.query<Position, kith::Parent<const Position>>().each(
        [](Position &own, const Position &parent) { own.x = parent.x; });
    assert_true(world.get<Position>(world.child(goblin, "purse"))->x == 12);

    std::vector<float> order;
    world
        .sorted_query<const Position, kith::With<Health>>(
            [](const Position &left, const Position &right) { return left.x < right.x; })
        .each([&](const Position &position) { order.push_back(position.x); });
    assert_true((order == std::vector<float>{1, 12}));

    assert_ok(world.set_enabled(goblin, false));
    assert_true(!world.enabled(goblin) && moving.count() == 0);
}

void relations_have_types(void **) {
    const kith::World world = loaded_world();
    const kith_entity fan = world.spawn(), idol = world.spawn(), other = world.spawn();
    assert_ok(world.relate<Likes>(fan, idol));
    assert_ok(world.relate(fan, other, Likes{8}));
    assert_int_equal(world.relation_data<Likes>(fan, idol)->much, 3);
    assert_true((world.targets<Likes>(fan) == std::vector<kith_entity>{idol, other}));
    assert_true(world.sources<Likes>(other).at(0) == fan);
    auto liking = world.query<Frozen *, const Likes>();
    assert_ok(liking.set_target<Likes>(other));
    int much = 0;
    liking.each([&](Frozen *, const Likes &likes) { much += likes.much; });
    assert_int_equal(much, 8);
    assert_ok(world.unrelate<Likes>(fan, idol));
    assert_true(!world.related<Likes>(fan, idol) && world.target<Likes>(fan) == other);
    assert_ok(world.reparent(fan, idol));
    assert_true(world.parent(fan) == idol);
}

void leaving_a_loop_ends_it(void **) {
    const kith::World world = loaded_world();
    const kith_entity first = world.spawn("goblin");
    world.spawn("goblin");
    auto changed = world.query<kith::Changed<const Health>>();
    for ([[maybe_unused]] auto row : changed) {
        break;
    }
    const auto find = [&] {
        for (auto [entity, health] : changed) {
            for (auto inner : changed) {
                return std::get<0>(inner) == entity ? health.max : 0;
            }
        }
        return 0;
    };
    assert_int_equal(find(), 100);
    assert_null(kith_world_open_loop(world));
    size_t visits = 0;
    for ([[maybe_unused]] auto row : changed) {
        visits++;
    }
    assert_true(visits == 2 && changed.count() == 0);
    assert_ok(world.mark_changed<Health>(first));
    assert_true(changed.first() == first);
}

void a_loop_leaves_out_what_died_in_it(void **) {
    for (const bool range_for : {false, true}) {
        const kith::World world = loaded_world();
        std::vector<kith_entity> goblins(6), visited;
        assert_ok(kith_factory_spawn_many(world.factory(), kith::Definition("goblin").in(world), 6,
                                          goblins.data()));
        const auto body = [&](kith_entity entity, const Name &name) {
            assert_false(name.text.empty());
            if (visited.empty()) {
                assert_ok(world.despawn(goblins[1]));
                assert_ok(world.remove<Name>(goblins[3]));
                assert_ok(world.add<Frozen>(goblins[4]));
                assert_ok(world.add<Brain>(goblins[5]));
            }
            visited.push_back(entity);
        };
        auto named = world.query<const Name, kith::Without<Frozen>>();
        if (range_for) {
            for (auto [entity, name] : named) {
                body(entity, name);
            }
        } else {
            named.each(body);
        }
        assert_true((visited == std::vector<kith_entity>{goblins[0], goblins[2], goblins[5]}));
    }
}

void a_loop_gives_what_changed_in_it_as_it_is_now(void **) {
    for (const bool range_for : {false, true}) {
        const kith::World world = loaded_world();
        std::vector<kith_entity> goblins(4);
        std::string seen;
        assert_ok(kith_factory_spawn_many(world.factory(), kith::Definition("goblin").in(world), 4,
                                          goblins.data()));
        for (const kith_entity goblin : goblins) {
            assert_ok(world.add<Brain>(goblin));
        }
        const auto body = [&](const Name &, const Brain *brain) {
            if (seen.empty()) {
                assert_ok(world.remove<Brain>(goblins[1]));
                assert_ok(world.remove<Brain>(goblins[3]));
            }
            seen += brain ? 'B' : '-';
        };
        auto named = world.query<kith::Changed<const Name>, const Brain *>();
        if (range_for) {
            for (auto [entity, name, brain] : named) {
                body(name, brain);
            }
        } else {
            named.each(body);
        }
        assert_string_equal(seen.c_str(), "B-B-");
    }
}

void parallel_bodies_write_and_queue(void **) {
    const kith::World world = loaded_world();
    for (int i = 0; i < 40; i++) {
        world.spawn("coin", kith::with(&Position::x, static_cast<float>(i)));
    }
    kith_pool_options pool_options = {};
    pool_options.workers = 2;
    const kith::Pool pool(kith_pool_create(&pool_options));
    const kith_parallel_options options = {kith_pool_jobs(pool), 4};
    auto placed = world.query<Position>();
    assert_ok(placed.each_parallel(options, [](Position &position) { position.x *= 2; }));
    assert_ok(placed.each_parallel(options,
                                   [](kith_queue *queue, kith_entity entity, Position &position) {
                                       if (position.x >= 20) {
                                           kith_queue_despawn(queue, entity);
                                       }
                                   }));
    assert_int_equal(placed.count(), 10);
}

void handlers_are_lambdas(void **) {
    kith::Subscription once, outliving;
    kith::Query<Position> orphan;
    std::string heard;
    {
        const kith::World world = loaded_world();
        orphan = world.query<Position>();
        const kith_entity coin = world.spawn("coin");
        once = world.on<Health>(KITH_TOPIC_SPAWNED,
                                [&, own = std::string(40, 'x')](const kith_message &) {
                                    once = {};
                                    heard += own.substr(39);
                                });
        world.spawn("coin");
        world.spawn("goblin");
        world.spawn("goblin");
        const kith::Topic<Drop> dropped = world.topic<Drop>("Dropped");
        outliving = world.on(
            dropped,
            [&](const kith_message &, const Drop &drop) { heard += drop.chance == 2 ? "d" : "?"; },
            coin);
        world.on(dropped, [&](const kith_message &, const Drop &) { heard += "k"; }).keep();
        assert_ok(world.broadcast(dropped, {{}, 2}, coin));
        assert_ok(world.broadcast(dropped, {}));

        /* Its handler is freed, so the subscription must not come back with its entity. */
        kith::Subscription brief = world.on(
            dropped, [&](const kith_message &, const Drop &) { heard += "!"; }, coin);
        const kith::Snapshot snapshot = world.snapshot();
        assert_ok(world.despawn(coin));
        brief = {};
        assert_ok(world.restore(snapshot));
        assert_ok(world.broadcast(dropped, {{}, 2}, coin));
    }
    assert_string_equal(heard.c_str(), "xdkkdk");
    assert_int_equal(orphan.count(), 0);
}

#ifdef __cpp_exceptions
void exceptions_never_cross_c(void **) {
    const kith::World world = loaded_world();
    const kith_entity coin = world.spawn("coin");
    const Counted value;
    Counted::refuse = true;
    assert_int_equal(world.add<Counted>(coin), KITH_ERROR_HOOK);
    assert_failed(world, KITH_ERROR_HOOK, "not today");
    assert_int_equal(world.add(coin, value), KITH_ERROR_HOOK);
    Counted::refuse = false;
    assert_true(!world.has<Counted>(coin) && Counted::alive == 1);

    const auto thrower = [](auto &) { throw std::runtime_error("bang"); };
    const kith::Subscription subscription = world.on(KITH_TOPIC_ADDED, thrower);
    assert_ok(world.add<Frozen>(coin));
    assert_failed(world, KITH_ERROR_HOOK, "a handler threw: bang");
    auto placed = world.query<Position>();
    assert_int_equal(placed.each_parallel({}, thrower), KITH_ERROR_HOOK);
    assert_failed(world, KITH_ERROR_HOOK, "a parallel body threw: bang");
    try {
        placed.each(thrower);
        fail();
    } catch (const std::runtime_error &) {
        assert_null(kith_world_open_loop(world));
    }
}
#endif

} // namespace

int main() {
    const CMUnitTest tests[] = {
        cmocka_unit_test(members_are_filled_from_data),
        cmocka_unit_test(static_fields_can_be_overridden),
        cmocka_unit_test(the_game_may_adapt_its_own_types),
        cmocka_unit_test(members_are_saved_and_cloned),
        cmocka_unit_test(members_follow_modes_and_become),
#if KITH_HOT_RELOAD
        cmocka_unit_test(members_follow_a_reload),
#endif
        cmocka_unit_test(the_type_is_checked_and_not_its_size),
        cmocka_unit_test(registries_share_nothing),
        cmocka_unit_test(misfits_are_refused),
        cmocka_unit_test(lifetimes_are_balanced),
        cmocka_unit_test(a_unique_pointer_is_moved_in),
        cmocka_unit_test(hooks_capture),
        cmocka_unit_test(terms_give_their_arguments),
        cmocka_unit_test(relations_have_types),
        cmocka_unit_test(leaving_a_loop_ends_it),
        cmocka_unit_test(a_loop_leaves_out_what_died_in_it),
        cmocka_unit_test(a_loop_gives_what_changed_in_it_as_it_is_now),
        cmocka_unit_test(parallel_bodies_write_and_queue),
        cmocka_unit_test(handlers_are_lambdas),
#ifdef __cpp_exceptions
        cmocka_unit_test(exceptions_never_cross_c),
#endif
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
