/* Plays, writes the saves, and reads one back. */
#include "game.h"

static kith_entity spawn(kith_world *world, kith_factory *factory, const char *id, const char *name,
                         const kith_override *overrides, size_t count) {
    const kith_static_id definition = kith_static_id_find(kith_world_registry(world), id);
    const kith_entity entity = kith_factory_spawn_with(factory, definition, overrides, count);
    OK(kith_set_child_name(world, entity, name));
    return entity;
}

static void save(kith_world *world, const char *path, kith_save_options options) {
    kith_diagnostics *problems = NULL;
    expect_success(kith_save(world, path, &options, &problems), &problems);
}

/* An earlier version of the game, whose names the project now lists under `formerly`. */
static void save_under_old_names(void) {
    static const char schemas[] =
        "- {enum: Side, values: [evil, neutral]}\n"
        "- {variant: Result, cases: {Daze: {}}}\n"
        "- {component: Temper, fields: {anger: i16, side: {type: Side, default: neutral}, effect: Result}}\n"
        "- {relation: Watches, fields: {radius: f32}}\n";
    static const char data[] = "{id: gobbo, components: {EntityIdentifier: {}, Temper: {}}, children: {blade: {}}}";
    const kith_memory_file files[] = {{"schemas/a.yaml", schemas, sizeof schemas - 1},
                                      {"data/a.yaml", data, sizeof data - 1}};
    typedef struct { int16_t anger; uint32_t side; kith_variant effect; } Temper;
    kith_registry *registry = kith_registry_create(NULL);
    OK(kith_load_memory(registry, files, KITH_COUNT(files), NULL));
    kith_world *world = kith_world_create(registry, &(kith_world_options){.uid_seed = 2});
    const kith_entity elder = spawn(world, kith_factory_create(world), "gobbo", "elder", NULL, 0);
    Temper *temper = KITH_GET(world, elder, kith_component_find(registry, "Temper"), Temper);
    temper->anger = 77, temper->side = 0, temper->effect.which = 1;
    OK(kith_relate(world, elder, kith_component_find(registry, "Watches"), kith_child(world, elder, "blade"), &(float){6}));
    save(world, "stored/old-names.save", (kith_save_options){0});
    kith_world_destroy(world);
    kith_registry_destroy(registry);
}

int main(void) {
    Game game = open_game(NULL);
    const schema_components is = game.is;
    kith_world *world = kith_world_create(game.registry, &(kith_world_options){.uid_seed = 1});
    kith_factory *factory = kith_factory_create(world);

    const Position start = {3, 4};
    const int32_t wounded = 7;
    const kith_override overrides[] = {KITH_OVERRIDE(is.Position, &start),
                                       KITH_OVERRIDE_FIELD(is.Health, Health, current, &wounded)};
    const kith_entity hero = spawn(world, factory, "hero", "hero", overrides, KITH_COUNT(overrides));
    const kith_entity goblin = spawn(world, factory, "goblin", "goblin", NULL, 0);
    const kith_entity chief = spawn(world, factory, "chief", "chief", NULL, 0);
    const kith_entity full = spawn(world, factory, "full", "full", NULL, 0);
    const kith_entity copy = spawn(world, factory, "plain", "copy", NULL, 0);
    spawn(world, factory, "deserter", "untouched", NULL, 0);
    spawn(world, factory, "frost", "without-uid", NULL, 0);

    /* Fields of every type change. */
    OK(kith_add(world, copy, kith_entity_identifier(), NULL));
    Every *every = KITH_GET(world, copy, is.Every, Every);
    *every = *KITH_GET(world, full, is.Every, Every);
    every->who = chief;
    every->words.count = 2;
    KITH_GET(world, full, is.Every, Every)->text = kith_intern_string(game.registry, "written in play");
    KITH_GET(world, goblin, is.Health, Health)->current -= 5;
    KITH_GET(world, goblin, is.Health, Health)->cooldown = 1.5f;
    KITH_GET(world, hero, game.collider, Collider)->hits = 2;
    KITH_GET(world, goblin, game.collider, Collider)->reach = 2.5f;
    KITH_GET(world, chief, is.Sprite, Sprite)->path = "bomb.png";
    KITH_GET(world, chief, is.Sprite, Sprite)->texture = 8;

    /* Components come and go. */
    OK(kith_remove(world, hero, is.Flying));
    OK(kith_remove(world, chief, is.Loot));
    OK(kith_add(world, goblin, is.Flying, NULL));
    OK(KITH_ADD(world, chief, is.Slow, Slow, &(Slow){0.25f, 9}));
    OK(kith_add_from(world, goblin, is.Slow, kith_static_id_find(game.registry, "frost")));
    KITH_GET(world, goblin, is.Slow, Slow)->turns = 1;
    OK(KITH_ADD(world, hero, game.journal, Journal,
                &(Journal){duplicate("day one", 7), true, INT64_MIN, UINT64_MAX, 0.125, "Travels", goblin,
                           kith_static_id_find(game.registry, "chief")}));
    OK(kith_register_broadcaster(world, hero, is.Health));

    /* Children are looted, lost and made. */
    const kith_entity dagger = kith_child(world, goblin, "dagger");
    OK(kith_unrelate(world, goblin, is.Wields, dagger));
    OK(kith_reparent(world, dagger, hero));
    KITH_GET(world, dagger, is.Item, Item)->wear = 50;
    OK(kith_despawn(world, kith_child(world, goblin, "shield")));
    OK(kith_reparent(world, kith_child(world, chief, "dagger"), chief));
    const kith_entity bag = kith_spawn(world);
    OK(kith_set_child_name(world, bag, "bag"));
    OK(kith_reparent(world, bag, hero));
    OK(kith_reparent(world, spawn(world, factory, "coin", "savings", NULL, 0), bag));

    /* Pairs, links and owned lists. */
    OK(kith_relate(world, hero, is.Wields, dagger, NULL));
    OK(KITH_RELATE(world, goblin, is.Guards, chief, Guards, &(Guards){6, 7}));
    OK(kith_relate(world, hero, is.Guards, chief, NULL));
    OK(kith_relate(world, hero, is.Guards, bag, NULL));
    KITH_RELATION_DATA(world, kith_child(world, chief, "pet"), is.Guards, chief, Guards)->shift = 4;
    OK(kith_link(world, goblin, game.sound, sounds[1]));
    OK(kith_link(world, goblin, game.sound, sounds[0]));
    Route *route = KITH_GET(world, goblin, is.Route, Route);
    OK(KITH_ARRAY_PUSH(world, &route->stops, kith_vec2, &(kith_vec2){9, 9}));
    OK(kith_array_remove(world, &route->stops, 0, sizeof(kith_vec2)));
    OK(KITH_ARRAY_PUSH(world, &route->grudges, Grudge, &(Grudge){hero, 200}));
    OK(kith_array_resize(world, &KITH_GET(world, chief, is.Route, Route)->stops, 0, sizeof(kith_vec2)));

    print_world(&game, world, false);
    save(world, "stored/played.save", (kith_save_options){0});
    save(world, "stored/all-entities.save", (kith_save_options){.all_entities = true});
    save(world, "stored/everything.save", (kith_save_options){.everything = true});
    kith_world_destroy(world);
    print_save(&game, "stored/all-entities.save", false);
    kith_registry_destroy(game.registry);
    save_under_old_names();
    return 0;
}
