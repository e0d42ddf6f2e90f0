#include "game.h"

#include <stdlib.h>
#include <string.h>

static bool may_run(const kith_setup *setup) {
    game *play = setup->context;
    return ++play->hook_calls != play->failing_hook || kith_fail(setup, "out of luck");
}

static void *acquire(game *play, const void *bytes, size_t size) {
    char *memory = calloc(1, size + 1);
    if (memory) {
        memcpy(memory, bytes, size);
        play->resources++;
    }
    return memory;
}

static void give_back(game *play, void *memory) {
    play->resources -= memory != NULL;
    free(memory);
}

static bool construct_health(void *component, const kith_setup *setup) {
    ((Health *)component)->flash = 7;
    return may_run(setup);
}

static bool load_texture(void *field, kith_value source, const kith_setup *setup) {
    const char *path = NULL;
    if (!may_run(setup) || !kith_value_string(source, &path)) {
        return false;
    }
    *(char **)field = acquire(setup->context, path ? path : "", path ? strlen(path) : 0);
    return *(char **)field != NULL;
}

static void release_texture(void *field, void *context) {
    give_back(context, *(char **)field);
}

static void destroy_journal(void *component, kith_entity entity, void *context) {
    (void)entity;
    give_back(context, ((Journal *)component)->note);
}

static bool save_journal(const void *component, kith_writer *writer, const kith_setup *setup) {
    const Journal *journal = component;
    kith_write_bytes(writer, journal->note, journal->note ? strlen(journal->note) : 0);
    kith_write_entity(writer, journal->about);
    return may_run(setup);
}

static bool restore_journal(void *component, kith_reader *reader, const kith_setup *setup) {
    Journal *journal = component;
    const void *note = NULL;
    size_t length = 0;
    if (!kith_read_bytes(reader, &note, &length) || !kith_read_entity(reader, &journal->about)) {
        return false;
    }
    journal->note = acquire(setup->context, note, length);
    return journal->note && may_run(setup);
}

static void retain_body(void *object, void *context) {
    (void)context;
    ((Body *)object)->links++;
}

static void release_body(void *object, void *context) {
    if (--((Body *)object)->links == 0) {
        give_back(context, object);
    }
}

static bool save_body(const void *object, kith_writer *writer, const kith_setup *setup) {
    return kith_write_int(writer, ((const Body *)object)->mass) && may_run(setup);
}

static bool restore_body(void *object, kith_reader *reader, const kith_setup *setup) {
    Body body = {0, 0};
    if (!kith_read_int(reader, &body.mass) || !may_run(setup)) {
        return false;
    }
    *(void **)object = acquire(setup->context, &body, sizeof body);
    return *(void **)object != NULL;
}

static void bind_all(game *play, kith_storage_kind storage) {
    const kith_field health[] = {KITH_FIELD(Health, max), KITH_FIELD_FROM(Health, current, "max"),
                                 KITH_STATE(Health, cooldown)};
    const kith_field sprite[] = {
        KITH_FIELD(Sprite, image),
        KITH_DERIVED(Sprite, texture, "image", load_texture, release_texture)};
    const kith_field journal[] = {KITH_STATE(Journal, pages)};
    const kith_field label[] = {KITH_STATE(Label, number)};
    kith_registry *registry = play->registry;
    play->health = kith_bind(registry, &(kith_binding){KITH_STRUCT(Health), KITH_FIELDS(health),
                                                       .construct = construct_health,
                                                       .context = play, .storage = storage});
    play->sprite = kith_bind(registry, &(kith_binding){KITH_STRUCT(Sprite), KITH_FIELDS(sprite),
                                                       .context = play, .storage = storage});
    play->journal = kith_bind(
        registry, &(kith_binding){KITH_STRUCT(Journal), KITH_FIELDS(journal),
                                  .destroy = destroy_journal, .save = save_journal,
                                  .restore = restore_journal, .context = play, .storage = storage});
    play->label = kith_bind(
        registry, &(kith_binding){KITH_STRUCT(Label), KITH_FIELDS(label), .storage = storage});
    play->alarm = kith_bind(
        registry, &(kith_binding){.name = "Alarm", .broadcaster = true, .storage = storage});
    play->body = kith_bind(registry, &(kith_binding){.name = "Body",
                                                     .kind = KITH_COMPONENT_LINK,
                                                     .save = save_body,
                                                     .restore = restore_body,
                                                     .retain = retain_body,
                                                     .release = release_body,
                                                     .context = play});
}

bool game_open(game *play, const kith_allocator *allocator) {
    return game_open_with(play, allocator, KITH_STORAGE_ARCHETYPE);
}

bool game_open_with(game *play, const kith_allocator *allocator, kith_storage_kind storage) {
    kith_registry_options options = {0};
    if (allocator) {
        options.allocator = *allocator;
    }
    *play = (game){.registry = kith_registry_create(&options)};
    if (play->registry) {
        bind_all(play, storage);
    }
    return play->registry && kith_registry_error(play->registry).status == KITH_OK;
}

static void note_spawned(kith_world *world, const kith_message *message, void *context) {
    (void)world;
    game *play = context;
    if (play->spawned_count == play->spawned_capacity) {
        play->spawned_capacity = 2 * play->spawned_capacity + 16;
        kith_entity *grown = realloc(play->spawned, play->spawned_capacity * sizeof *grown);
        if (!grown) {
            abort();
        }
        play->spawned = grown;
    }
    play->spawned[play->spawned_count++] = message->entity;
}

bool game_start(game *play, uint64_t uid_seed) {
    kith_world_destroy(play->world);
    play->spawned_count = 0;
    play->world = kith_world_create(play->registry, &(kith_world_options){.uid_seed = uid_seed});
    play->factory = play->world ? kith_factory_create(play->world) : NULL;
    const kith_subscriber subscriber = {
        .topic = KITH_TOPIC_SPAWNED, .handler = note_spawned, .context = play};
    return play->factory && kith_subscribe(play->world, &subscriber).bits;
}

void game_close(game *play) {
    kith_world_destroy(play->world);
    kith_registry_destroy(play->registry);
    free(play->spawned);
}

kith_entity game_spawn(const game *play, const char *id) {
    return kith_factory_spawn(play->factory, kith_static_id_find(play->registry, id));
}

kith_component game_component(const game *play, const char *name) {
    return kith_component_find(play->registry, name);
}

void *game_field(const game *play, kith_entity entity, const char *component, const char *field) {
    return (void *)kith_get_field(play->world, entity, game_component(play, component), field).data;
}

bool game_add_journal(game *play, kith_entity entity, const char *note, kith_entity about) {
    const Journal journal = {(int32_t)strlen(note), acquire(play, note, strlen(note)), about};
    const bool added = kith_add(play->world, entity, play->journal, &journal) == KITH_OK;
    if (!added) {
        give_back(play, journal.note);
    }
    return added;
}

bool game_add_body(game *play, kith_entity entity, int64_t mass) {
    Body *body = acquire(play, &(Body){mass, 0}, sizeof *body);
    const bool linked = kith_link(play->world, entity, play->body, body) == KITH_OK;
    if (!linked) {
        give_back(play, body);
    }
    return linked;
}
