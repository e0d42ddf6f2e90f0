/* Records and keyed maps through a generated header, and the calls that write no file. */
#include "farm.h"

static void read_values(kith_registry *registry, kith_world *world) {
    for (size_t i = 0; i < farm_Reagent_count(registry); i++) {
        const farm_Reagent reagent = farm_Reagent_at(registry, i);
        const farm_Reagent_fields *fields = farm_Reagent_get(registry, reagent);
        printf("%s: %g, %d to %d, water %d\n", kith_record_name(registry, farm_Reagent_record(reagent)),
               fields->boils_at, fields->price.low, fields->price.high,
               kith_record_is_a(registry, farm_Reagent_record(reagent), kith_record_find(registry, "Reagent", "aqua")));
    }
    const farm_Flask *flask = KITH_GET(world, spawn_as(world, "potion", "potion"), farm.Flask, farm_Flask);
    printf("%g %d %d %s\n", *farm_Flask_holds_find(registry, flask, farm_Reagent_find(registry, "water")),
           *farm_Flask_by_season_find(flask, farm_Season_winter),
           *farm_Flask_by_kind_find(registry, flask, id(world, "wolf")), *farm_Flask_labels_find(flask, "front"));
    printf("%s %d %g %d %g\n", kith_record_name(registry, farm_Reagent_record(farm_Flask_holds_key(flask, 0))),
           farm_Flask_by_season_key(flask, 0) == farm_Season_spring, flask->weight.high, flask->seal.present,
           flask->glow.value.power);
}

static void tell(kith_world *world, const kith_message *message, void *topic) {
    printf("%s %s\n", (const char *)topic, kith_child_name(world, message->entity));
}

static void tell_cause(kith_world *world, kith_entity entity, kith_cause cause, void *context) {
    (void)context;
    if (kith_entity_is_null(kith_parent(world, entity))) printf("a root, by cause %d\n", (int)cause);
}

static void listen(kith_world *world, kith_entity wolf) {
    kith_subscribe(world, &(kith_subscriber){KITH_TOPIC_CHANGED, tell, "changed", wolf, farm.Slow});
    kith_subscribe(world, &(kith_subscriber){KITH_TOPIC_REMOVING, tell, "removing", wolf, farm.Slow});
    kith_subscribe(world, &(kith_subscriber){.topic = KITH_TOPIC_REPARENTED, .handler = tell, .context = "reparented"});
    OK(kith_apply(world, wolf, id(world, "frost")));
    OK(KITH_SET(world, wolf, farm.Slow, farm_Slow, &(farm_Slow){0.25f}));
    OK(kith_unapply(world, wolf, id(world, "frost")));
    OK(kith_world_set_hook(world, tell_cause, NULL));
    OK(kith_reparent(world, spawn_as(world, "coin", "coin"), wolf));
    OK(kith_despawn(world, kith_clone(world, wolf)));
    OK(kith_world_set_hook(world, NULL, NULL));
}

static size_t visit(kith_query *query) {
    size_t count = 0;
    KITH_LOOP(rows, query) count += rows.count;
    return count;
}

static void ask(kith_world *world, kith_entity wolf) {
    const kith_term changed[] = {{.component = farm.Speed, .changed = true}};
    const kith_term worn[] = {{.component = farm.Item}, {.component = farm.Speed, .from = KITH_FROM_PARENT}};
    kith_query *news = kith_query_create(world, &(kith_query_options){KITH_TERMS(changed)});
    kith_query *items = kith_query_create(world, &(kith_query_options){KITH_TERMS(worn)});
    printf("changed %zu", visit(news));
    printf(", then %zu", visit(news));
    OK(kith_mark_changed(world, wolf, farm.Speed));
    printf(", then %zu; worn %zu", visit(news), visit(items));
    OK(kith_set_enabled(world, wolf, false));
    printf(", then %zu, with a reason %d\n", visit(items), !!kith_query_why_not(items, kith_child(world, wolf, "collar")));
    OK(kith_set_enabled(world, wolf, true));
    MUST(kith_entity_equal(kith_only(world, farm.Bite), wolf) && !kith_world_open_loop(world));
    MUST(kith_entity_is_null(kith_only(world, farm.Item)) && kith_world_error(world).status == KITH_ERROR_SEVERAL);
    MUST(kith_add(world, wolf, farm.Follow, NULL) == KITH_ERROR_RULE);
}

static void roll_back(kith_world *world, kith_entity wolf) {
    const kith_entity moon = spawn_as(world, "coin", "moon");
    OK(kith_relate(world, moon, farm.Orbits, wolf, NULL));
    kith_snapshot *snapshot = kith_snapshot_take(world);
    OK(kith_mode_enter(world, wolf, "tame"));
    OK(kith_snapshot_refill(world, snapshot));
    OK(kith_despawn(world, wolf));
    printf("moon %d", kith_alive(world, moon));
    OK(kith_snapshot_restore(world, snapshot));
    printf(", then %d, tame %d\n", kith_alive(world, moon), kith_mode_active(world, wolf, "tame"));
    kith_snapshot_destroy(snapshot);
}

/* Its JSON holds handles and may gain keys, so only parts are looked for. */
static void format(kith_world *world, kith_entity wolf) {
    const char *const words[] = {"entity", "definition", "modes", "tame", "components", "name", "from", "frost",
                                 "origin", "data", "play", "state", "fields", "value", "relations", "target",
                                 "children", "disabled"};
    char json[8192], word[32];
    OK(kith_apply(world, wolf, id(world, "frost")));
    OK(kith_set_enabled(world, wolf, false));
    MUST(kith_entity_format(world, wolf, KITH_NOTATION_JSON, json, sizeof json) < sizeof json);
    for (size_t i = 0; i < KITH_COUNT(words); i++) {
        snprintf(word, sizeof word, "\"%s\"", words[i]);
        MUST(strstr(json, word));
    }
}

int main(void) {
    Game game = open_farm(NULL);
    kith_world *world = kith_world_create(game.registry, &(kith_world_options){.check_rules = true});
    read_values(game.registry, world);

    const kith_override tough = KITH_OVERRIDE_STATIC(farm.Health, "roll", &(kith_range_i32){30, 30});
    const kith_entity wolf = kith_factory_spawn_with(kith_factory_create(world), id(world, "wolf"), &tough, 1);
    OK(kith_set_child_name(world, wolf, "wolf"));
    printf("health %d\n", KITH_GET(world, wolf, farm.Health, farm_Health)->current);
    OK(kith_set_field_number(world, wolf, farm.Speed, "pace", 9));
    OK(kith_reset_field(world, wolf, farm.Speed, "pace"));
    printf("pace %g\n", KITH_GET(world, wolf, farm.Speed, farm_Speed)->pace);

    listen(world, wolf);
    ask(world, wolf);
    roll_back(world, wolf);
    format(world, wolf);
    kith_world_destroy(world);
    kith_registry_destroy(game.registry);
    return 0;
}
