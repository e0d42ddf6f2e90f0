/* A game for the browser to look at: `game PROJECT PORT`. It has a goblin that marches, an orc that
 * is dizzy in every other frame, and 150 coins. It prints its link, and ends on Ctrl+C. */
#include "base/os/process.h"
#include "base/os/thread.h"

#include <kith/inspector.h>
#include <kith/kith.h>
#include <stdlib.h>

int main(int count, char **arguments) {
    kith_registry *registry = kith_registry_create(NULL);
    kith_reloader *reloader =
        count == 3 ? kith_reloader_create(registry, arguments[1], NULL) : NULL;
    if (!reloader) {
        return 2;
    }
    const kith_inspector_options options = {.port = (uint16_t)strtoul(arguments[2], NULL, 10)};
    kith_inspector *inspector = kith_inspector_create(registry, reloader, &options);
    kith_world *world = kith_world_create(registry, NULL);
    kith_factory *factory = kith_factory_create(world);
    const kith_entity goblin = kith_factory_spawn(factory, kith_static_id_find(registry, "goblin"));
    const kith_entity orc = kith_factory_spawn(factory, kith_static_id_find(registry, "orc"));
    kith_factory_spawn_many(factory, kith_static_id_find(registry, "coin"), 150, NULL);
    const kith_component dizzy = kith_component_find(registry, "Dizzy");
    kith_catch_interrupts();
    puts(kith_inspector_link(inspector));
    fflush(stdout);
    for (unsigned frame = 0; inspector && !kith_interrupted(); frame++) {
        kith_reloader_poll(reloader);
        kith_inspector_poll(inspector);
        kith_set_field_number(world, goblin, kith_component_find(registry, "March"), "steps",
                              frame);
        if (frame % 2) {
            kith_remove(world, orc, dizzy);
        } else {
            kith_add(world, orc, dizzy, NULL);
        }
        kith_sleep(8);
    }
    kith_inspector_destroy(inspector);
    kith_world_destroy(world);
    kith_reloader_destroy(reloader);
    kith_registry_destroy(registry);
    return 0;
}
