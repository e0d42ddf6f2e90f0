/* Tames a wolf whose health is drawn from a range, and shows whose each value is. */
#include <kith/instance.h>
#include <kith/kith.h>
#include <kith/loader.h>
#include <stdio.h>

static const char schemas[] =
    "- component: Health\n"
    "  fields:\n"
    "    roll: range<i32>\n"
    "    max: {type: i32, from: roll}\n"
    "    current: {type: i32, from: max}\n"
    "- component: Wander\n"
    "- component: Follow\n";
static const char data[] =
    "- id: wolf\n"
    "  components: {Health: {roll: [8, 12]}, Wander: {}}\n"
    "  modes:\n"
    "    tame: {components: {Health: {roll: {$add: 10}}, Follow: {}, $remove: [Wander]}}\n";

typedef struct Health {
    kith_range_i32 roll;
    int32_t max, current;
} Health;

static void show(kith_world *world, kith_entity wolf, kith_component health) {
    const Health *now = KITH_GET(world, wolf, health, Health);
    printf("%s: %d/%d\n", kith_mode_active(world, wolf, "tame") ? "tame" : "wild",
           (int)now->current, (int)now->max);
}

int main(void) {
    const kith_memory_file files[] = {{"schemas/all.yaml", schemas, sizeof schemas - 1},
                                      {"data/all.yaml", data, sizeof data - 1}};
    kith_registry *registry = kith_registry_create(NULL);
    if (kith_load_memory(registry, files, KITH_COUNT(files), NULL) != KITH_OK) {
        kith_registry_destroy(registry);
        return 1;
    }
    kith_world *world = kith_world_create(registry, &(kith_world_options){.range_seed = 1});
    const kith_component health = kith_component_find(registry, "Health");
    const kith_entity wolf =
        kith_factory_spawn(kith_factory_create(world), kith_static_id_find(registry, "wolf"));
    show(world, wolf, health);

    /* The wound stays, and `max` keeps its place in the range. */
    KITH_GET(world, wolf, health, Health)->current = 3;
    kith_mode_enter(world, wolf, "tame");
    char text[512];
    kith_entity_format(world, wolf, KITH_NOTATION_TEXT, text, sizeof text);
    fputs(text, stdout);

    kith_reset_field(world, wolf, health, "current");
    show(world, wolf, health);
    kith_mode_leave(world, wolf, "tame");
    show(world, wolf, health);

    kith_world_destroy(world);
    kith_registry_destroy(registry);
    return 0;
}

/* Output:
wild: 12/12
entity 0 of wolf
  mode tame
  Health (data)
    roll: [18, 22] (data)
    max: 22 (data)
    current: 3 (play)
  Follow (data)
tame: 22/22
wild: 12/12
*/
