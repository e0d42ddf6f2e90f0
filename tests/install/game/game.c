/* A development build: reads the project in the folder that it is given. */
#include "goblin.h"

#include <kith/reload.h>

int main(int count, char **arguments) {
    kith_registry *registry = kith_registry_create(NULL);
    const kith_component health = bind_health(registry);
    kith_reloader *reloader = kith_reloader_create(registry, arguments[count - 1], NULL);
    kith_diagnostics_print(kith_reloader_reload(reloader)->diagnostics, stderr);
    print_goblin(registry, health);
    kith_reloader_destroy(reloader);
    kith_registry_destroy(registry);
    return 0;
}
