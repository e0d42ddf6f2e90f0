/* A small game's bindings, and a print of its world that shows no handle and no order of rows. */
#include <components.h>
#include <kith/kith.h>
#include <kith/loader.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MUST(condition) \
    ((condition) ? (void)0 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition), exit(1)))
#define OK(call) MUST((call) == KITH_OK)
#define MOST 64

typedef struct Health { int32_t max, current; float cooldown; } Health;
typedef struct Sprite { const char *path; int texture; } Sprite;
typedef struct Collider { float reach; int32_t hits; } Collider;
typedef struct Journal {
    char *note;
    bool open;
    int64_t debt;
    uint64_t steps;
    double luck;
    const char *title;
    kith_entity about;
    kith_static_id quarry;
} Journal;

typedef struct Game {
    kith_registry *registry;
    schema_components is;
    kith_component collider, journal, sound;
} Game;

static char sounds[2][8] = {"growl", "march"};

static inline bool load_texture(void *field, kith_value source, const kith_setup *setup) {
    const char *path = NULL;
    if (!kith_value_string(source, &path)) return kith_fail(setup, "no path");
    *(int *)field = (int)strlen(path);
    return true;
}

static inline char *duplicate(const void *bytes, size_t size) {
    char *copy = calloc(size + 1, 1);
    MUST(copy);
    return memcpy(copy, bytes, size);
}

static inline void destroy_journal(void *component, kith_entity entity, void *context) {
    (void)entity, (void)context;
    free(((Journal *)component)->note);
}

static inline bool save_journal(const void *component, kith_writer *out, const kith_setup *setup) {
    const Journal *journal = component;
    (void)setup;
    return kith_write_bytes(out, journal->note, strlen(journal->note)) &&
           kith_write_bool(out, journal->open) && kith_write_int(out, journal->debt) &&
           kith_write_uint(out, journal->steps) && kith_write_number(out, journal->luck) &&
           kith_write_string(out, journal->title) && kith_write_entity(out, journal->about) &&
           kith_write_definition(out, journal->quarry);
}

static inline bool restore_journal(void *component, kith_reader *in, const kith_setup *setup) {
    Journal *journal = component;
    const void *note;
    size_t size;
    (void)setup;
    if (kith_reader_left(in) != 8 || !kith_read_bytes(in, &note, &size)) return false;
    journal->note = duplicate(note, size);
    return kith_read_bool(in, &journal->open) && kith_read_int(in, &journal->debt) &&
           kith_read_uint(in, &journal->steps) && kith_read_number(in, &journal->luck) &&
           kith_read_string(in, &journal->title) && kith_read_entity(in, &journal->about) &&
           kith_read_definition(in, &journal->quarry);
}

static inline bool save_sound(const void *object, kith_writer *out, const kith_setup *setup) {
    (void)setup;
    return kith_write_bool(out, object == sounds[1]);
}

static inline bool restore_sound(void *object, kith_reader *in, const kith_setup *setup) {
    bool second;
    (void)setup;
    if (!kith_read_bool(in, &second)) return false;
    *(void **)object = sounds[second];
    return true;
}

static inline kith_component bind_one(Game *game, kith_binding binding) {
    const kith_component component = kith_bind(game->registry, &binding);
    if (kith_component_is_null(component)) fprintf(stderr, "%s\n", kith_registry_error(game->registry).message);
    MUST(!kith_component_is_null(component));
    return component;
}

/* A later release may warn of more, so only errors fail. What is lost shows in the print. */
static inline void expect_success(kith_status status, kith_diagnostics **problems) {
    kith_diagnostics_print(*problems, stderr);
    MUST(status == KITH_OK && kith_diagnostics_error_count(*problems) == 0);
    kith_diagnostics_destroy(*problems);
}

/* From a pack, or with NULL from the project's folder. */
static inline Game open_game(const char *pack) {
    const kith_field health[] = {KITH_FIELD(Health, max), KITH_FIELD_FROM(Health, current, "max"),
                                 KITH_STATE(Health, cooldown)};
    const kith_field sprite[] = {KITH_FIELD_AS(Sprite, path, "asset"),
                                 KITH_DERIVED(Sprite, texture, "path", load_texture, NULL)};
    const kith_field ball[] = {KITH_FIELD_FROM(Collider, reach, "radius"), KITH_STATE(Collider, hits)};
    const kith_field box[] = {KITH_FIELD_FROM(Collider, reach, "side"), KITH_STATE(Collider, hits)};
    Game game = {.registry = kith_registry_create(NULL)};
    bind_one(&game, (kith_binding){KITH_STRUCT(Health), KITH_FIELDS(health)});
    bind_one(&game, (kith_binding){KITH_STRUCT(Sprite), KITH_FIELDS(sprite)});
    game.collider = bind_one(&game, (kith_binding){KITH_STRUCT(Collider), KITH_FIELDS(ball), .static_type = "Ball"});
    bind_one(&game, (kith_binding){KITH_STRUCT(Collider), KITH_FIELDS(box), .static_type = "Box"});
    game.journal = bind_one(&game, (kith_binding){KITH_STRUCT(Journal), .destroy = destroy_journal,
                                                  .save = save_journal, .restore = restore_journal});
    game.sound = bind_one(&game, (kith_binding){.name = "Sound", .kind = KITH_COMPONENT_LINK,
                                                .save = save_sound, .restore = restore_sound});
    OK(schema_bind(game.registry, &game.is));
    kith_diagnostics *problems = NULL;
    expect_success(pack ? kith_pack_load(game.registry, pack, &problems)
                        : kith_load(game.registry, "project", &problems), &problems);
    return game;
}

/* The game gives each entity a name, so its path tells it from all others. */
static inline void print_path(kith_world *world, kith_entity entity) {
    if (kith_entity_is_null(entity)) {
        printf("null");
        return;
    }
    if (!kith_entity_is_null(kith_parent(world, entity))) print_path(world, kith_parent(world, entity));
    MUST(kith_child_name(world, entity));
    printf("/%s", kith_child_name(world, entity));
}

static inline void print_value(kith_world *world, kith_value value) {
    const kith_kind kind = kith_value_kind(value);
    kith_entity entity;
    char text[1024];
    MUST(kind != KITH_KIND_NONE);
    if (kith_value_entity(value, &entity)) {
        print_path(world, entity);
    } else if (value.type->holds_entities) {
        printf("(");
        for (size_t i = 0; i < kith_value_count(value); i++) {
            printf(i ? ", " : "");
            print_value(world, kith_value_at(value, i));
        }
        printf(")");
    } else {
        MUST(kith_value_format(kith_world_registry(world), value, text, sizeof text) < sizeof text);
        printf("%s", text);
    }
}

static inline void print_pairs(Game *game, kith_world *world, kith_entity entity, kith_component relation) {
    kith_entity targets[MOST], sources[MOST];
    const size_t count = kith_targets(world, entity, relation, targets, MOST);
    for (size_t i = 0; i < count; i++) {
        printf("    to ");
        print_path(world, targets[i]);
        const size_t source_count = kith_sources(world, relation, targets[i], sources, MOST);
        for (size_t j = 0; j < source_count; j++) {
            if (kith_entity_equal(sources[j], entity)) printf(" as source %zu of %zu", j + 1, source_count);
        }
        if (kith_component_equal(relation, game->is.Guards)) {
            const Guards *duty = KITH_RELATION_DATA(world, entity, relation, targets[i], Guards);
            printf(" radius %g shift %d", duty->radius, duty->shift);
        }
        printf("\n");
    }
}

static inline void print_component(Game *game, kith_world *world, kith_entity entity, const char *name) {
    const kith_component component = kith_component_find(game->registry, name);
    const kith_component_info *info = kith_component_describe(game->registry, component);
    printf("  %s%s\n", name, kith_is_broadcaster(world, entity, component) ? " broadcasts" : "");
    if (info->kind == KITH_COMPONENT_RELATION) {
        print_pairs(game, world, entity, component);
    } else if (info->kind == KITH_COMPONENT_LINK) {
        void *objects[MOST];
        const size_t count = kith_linked_objects(world, entity, component, objects, MOST);
        for (size_t i = 0; i < count; i++) printf("    %s\n", (const char *)objects[i]);
    } else if (kith_component_equal(component, game->journal)) {
        const Journal *it = KITH_GET(world, entity, component, Journal);
        printf("    %s, %d, %lld, %llu, %g, %s, %s, ", it->note, it->open, (long long)it->debt,
               (unsigned long long)it->steps, it->luck, it->title, kith_static_id_name(game->registry, it->quarry));
        print_path(world, it->about);
        printf("\n");
    } else if (kith_component_equal(component, game->is.Sprite)) {
        const Sprite *it = KITH_GET(world, entity, component, Sprite);
        printf("    %s, texture %d\n", it->path, it->texture);
    } else {
        for (size_t i = 0; i < info->member_count; i++) {
            printf("    %s = ", info->members[i].name);
            print_value(world, kith_get_field(world, entity, component, info->members[i].name));
            printf("\n");
        }
    }
}

static inline int by_text(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static inline void print_tree(Game *game, kith_world *world, kith_entity entity, bool uids) {
    const char *definition = kith_static_id_name(game->registry, kith_static_id_of(world, entity));
    const kith_uid uid = kith_uid_of(world, entity);
    char text[KITH_UID_TEXT_SIZE] = "yes";
    if (uids) kith_uid_format(uid, text);
    MUST(kith_uid_is_null(uid) || kith_entity_equal(kith_uid_find(world, uid), entity));
    print_path(world, entity);
    printf(": %s, UID %s\n", definition ? definition : "no definition", kith_uid_is_null(uid) ? "none" : text);

    kith_component components[MOST];
    const char *names[MOST];
    const size_t count = kith_components(world, entity, components, MOST);
    for (size_t i = 0; i < count; i++) names[i] = kith_component_describe(game->registry, components[i])->name;
    qsort(names, count, sizeof *names, by_text);
    for (size_t i = 0; i < count; i++) print_component(game, world, entity, names[i]);
    for (kith_entity child = kith_first_child(world, entity); !kith_entity_is_null(child);
         child = kith_next_sibling(world, child)) {
        print_tree(game, world, child, uids);
    }
}

static inline void print_world(Game *game, kith_world *world, bool uids) {
    struct { const char *name; kith_entity entity; } roots[MOST];
    size_t count = 0;
    kith_query *all = kith_query_create(world, &(kith_query_options){0});
    for (kith_rows rows = kith_query_begin(all); kith_query_next(&rows);) {
        for (size_t i = 0; i < rows.count; i++) {
            if (kith_entity_is_null(kith_parent(world, rows.entities[i]))) {
                roots[count].name = kith_child_name(world, rows.entities[i]);
                roots[count++].entity = rows.entities[i];
            }
        }
    }
    printf("%zu entities\n", kith_query_count(all));
    kith_query_destroy(all);
    qsort(roots, count, sizeof *roots, by_text);
    for (size_t i = 0; i < count; i++) print_tree(game, world, roots[i].entity, uids);
}

static inline void print_save(Game *game, const char *path, bool uids) {
    kith_world *world = kith_world_create(game->registry, NULL);
    kith_diagnostics *problems = NULL;
    expect_success(kith_restore(world, path, NULL, &problems), &problems);
    printf("== %s\n", path);
    print_world(game, world, uids);
    kith_world_destroy(world);
}
