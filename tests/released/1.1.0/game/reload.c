/* Edits a project while it runs. With KITH_HOT_RELOAD as 0 the same program sees no change. */
#include <kith/kith.h>
#include <kith/reload.h>
#include <stdio.h>

typedef struct Health { int32_t max, current; } Health;

static bool write_data(const char *text) {
    FILE *file = fopen("live/data/troll.yaml", "w");
    return file && fputs(text, file) >= 0 && fclose(file) == 0;
}

static void on_reload(void *component, const kith_patch *patch) {
    const Health *before = patch->previous, *after = component;
    printf("hook: %d to %d\n", before->max, after->max);
}

int main(void) {
    const char *const versions[] = {
        "{id: troll, components: {Health: {max: 100}}}\n",
        "{id: troll, components: {Health: {max: 150}, Angry: {}}, children: {club: {}}}\n",
        "{id: troll, components: {Health: {max: 0}}}\n",
        "{id: troll, components: {Health: {max: 100}}}\n",
    };
    const kith_field fields[] = {KITH_FIELD(Health, max), KITH_FIELD_FROM(Health, current, "max")};
    kith_registry *registry = kith_registry_create(NULL);
    const kith_component health =
        kith_bind(registry, &(kith_binding){KITH_STRUCT(Health), KITH_FIELDS(fields), .reload = on_reload});
    kith_reloader *reloader = kith_reloader_create(registry, "live", &(kith_reloader_options){0});
    if (!kith_reloader_report(reloader)->ok || kith_reloader_poll(reloader)) return 1;
    kith_world *world = kith_world_create(registry, NULL);
    const kith_entity troll = kith_factory_spawn(kith_factory_create(world), kith_static_id_find(registry, "troll"));
    KITH_GET(world, troll, health, Health)->current = 37;

    for (size_t i = 1; i < KITH_COUNT(versions); i++) {
        if (!write_data(versions[i])) return 1;
        const kith_reload_report *report = kith_reloader_reload(reloader);
        printf("ok %d, status %d, patched %zu, left alone %zu\n", report->ok, (int)report->status,
               report->instances_patched, report->values_left_alone);
        for (size_t j = 0; j < report->changed_count; j++) {
            printf("changed: %s\n", kith_static_id_name(registry, report->changed[j]));
        }
        for (size_t j = 0; j < kith_diagnostics_count(report->diagnostics); j++) {
            const kith_diagnostic *problem = kith_diagnostics_at(report->diagnostics, j);
            if (problem->severity == KITH_SEVERITY_ERROR) printf("code: %s\n", problem->code);
        }
        const Health *now = KITH_GET(world, troll, health, Health);
        printf("troll %d/%d, angry %d, children %zu\n", now->current, now->max,
               kith_has(world, troll, kith_component_find(registry, "Angry")), kith_children(world, troll, NULL, 0));
    }
    kith_world_destroy(world);
    kith_reloader_destroy(reloader);
    kith_registry_destroy(registry);
    return 0;
}
