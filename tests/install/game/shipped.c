/* A shipped build: reads the pack that it is given, with no parser. */
#include "goblin.h"

int main(int count, char **arguments) {
    kith_registry *registry = kith_registry_create(NULL);
    const kith_component health = bind_health(registry);
    kith_diagnostics *problems = NULL;
    kith_pack_load(registry, arguments[count - 1], &problems);
    kith_diagnostics_print(problems, stderr);
    kith_diagnostics_destroy(problems);
    print_goblin(registry, health);
    kith_registry_destroy(registry);
    return 0;
}
