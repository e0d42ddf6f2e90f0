/* Writes a pack, a save, and a list of each entity's draws and UID into a folder. Given a second
 * folder, takes the definitions and the entities from the pack and the save there, and otherwise
 * from the source below and a fixed seed. Every platform must write the same bytes.
 */
#include <kith/kith.h>
#include <kith/loader.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char schemas[] =
    "- {record: Ore, fields: {worth: f64}}\n"
    "- {relation: Wields, fields: {hand: u8}}\n"
    "- component: Body\n"
    "  fields:\n"
    "    {sizes: range<i32>, speeds: range<f64>, size: {type: i32, from: sizes},\n"
    "     speed: {type: f64, from: speeds}, serial: u64, name: string, at: vec3, drop: "
    "definition,\n"
    "     bag: {type: list<entity>, owned: true}, ores: 'map<Ore, f32>', shield: optional<i64>}\n";

static const char data[] =
    "- {record: Ore, id: gold, fields: {worth: 0.1}}\n"
    "- id: base\n"
    "  components:\n"
    "    EntityIdentifier:\n"
    "    Body: {sizes: [-2000000000, 2000000000], speeds: [0.1, 7.3], at: [0.1, 0.2, 0.3]}\n"
    "- id: troll\n"
    "  extends: base\n"
    "  components:\n"
    "    Body: {serial: 18446744073709551615, name: Zo\xc3\xab, at: {x: {$mul: 1.1}}, drop: base,\n"
    "           bag: [., club], ores: {gold: 2.5}, shield: -9007199254740993}\n"
    "  children: {club: {extends: base}}\n"
    "  relations: {Wields: {club: {hand: 1}}}\n";

enum {
    TROLLS = 50
};

static kith_diagnostics *problems;

static void check(kith_status status) {
    kith_diagnostics_print(problems, stderr);
    kith_diagnostics_destroy(problems);
    problems = NULL;
    if (status != KITH_OK) {
        fprintf(stderr, "%s\n", kith_status_text(status));
        exit(1);
    }
}

/* Lasts until the next call. */
static const char *path_in(const char *folder, const char *name) {
    static char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return path;
}

static void spawn_trolls(kith_world *world, kith_registry *registry) {
    kith_factory *factory = kith_factory_create(world);
    const kith_component body = kith_component_find(registry, "Body");
    for (int i = 0; i < TROLLS; i++) {
        const kith_entity troll =
            kith_factory_spawn(factory, kith_static_id_find(registry, "troll"));
        check(kith_world_error(world).status);
        float *at = (float *)kith_get_field(world, troll, body, "at").data;
        at[0] = (float)i / 3;
    }
}

static void list_entities(kith_world *world, kith_component body, const char *path) {
    FILE *file = fopen(path, "wb");
    check(file ? KITH_OK : KITH_ERROR_FILE);
    kith_query *query = kith_query_create(world, &(kith_query_options){0});
    check(kith_query_count(query) == 2 * TROLLS ? KITH_OK : KITH_ERROR_DATA);
    KITH_LOOP(rows, query) {
        for (size_t i = 0; i < rows.count; i++) {
            char uid[KITH_UID_TEXT_SIZE];
            int32_t size = 0;
            uint32_t speed[2] = {0};
            kith_uid_format(kith_uid_of(world, rows.entities[i]), uid);
            memcpy(&size, kith_get_field(world, rows.entities[i], body, "size").data, sizeof size);
            memcpy(speed, kith_get_field(world, rows.entities[i], body, "speed").data,
                   sizeof speed);
            fprintf(file, "%s %ld %08lx%08lx\n", uid, (long)size, (unsigned long)speed[1],
                    (unsigned long)speed[0]);
        }
    }
    check(fclose(file) == 0 ? KITH_OK : KITH_ERROR_FILE);
}

int main(int count, char **arguments) {
    if (count != 2 && count != 3) {
        fputs("usage: exchange TO [FROM]\n", stderr);
        return 2;
    }
    const char *to = arguments[1];
    const char *from = arguments[2];
    const kith_memory_file files[] = {{"schemas/all.yaml", schemas, sizeof schemas - 1},
                                      {"data/all.yaml", data, sizeof data - 1}};
    kith_registry *registry = kith_registry_create(NULL);
    check(from ? kith_pack_load(registry, path_in(from, "game.pack"), &problems)
               : kith_load_memory(registry, files, 2, &problems));
    kith_world *world = kith_world_create(registry, &(kith_world_options){.uid_seed = 7});
    if (from) {
        check(kith_restore(world, path_in(from, "game.save"), NULL, &problems));
    } else {
        spawn_trolls(world, registry);
    }
    check(kith_pack_write(registry, path_in(to, "game.pack"), &problems));
    check(kith_save(world, path_in(to, "game.save"), NULL, &problems));
    list_entities(world, kith_component_find(registry, "Body"), path_in(to, "entities.txt"));
    kith_world_destroy(world);
    kith_registry_destroy(registry);
    return 0;
}
