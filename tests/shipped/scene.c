#include "scene.h"

#include "base/os/file.h"
#include "registry/reflect/values.h"
#include "registry/store.h"
#include "world/graph/disabled.h"
#include "world/memos/memos.h"
#include "world/validate.h"

#include <stdlib.h>

enum {
    MOST = 256 /* of anything that one entity has */
};

static const kith_allocator standard = {0};

void expect_status(kith_status status, kith_status expected, kith_diagnostics *const *problems) {
    if (status != expected) {
        kith_diagnostics_print(*problems, stderr);
        fail_msg("'%s' instead of '%s'", kith_status_text(status), kith_status_text(expected));
    }
}

void expect_problem(const kith_diagnostics *problems, kith_severity severity, const char *code,
                    const char *part) {
    for (size_t i = 0; i < kith_diagnostics_count(problems); i++) {
        const kith_diagnostic *problem = kith_diagnostics_at(problems, i);
        if (problem->severity == severity && strcmp(problem->code, code) == 0 &&
            strstr(problem->message, part)) {
            return;
        }
    }
    kith_diagnostics_print(problems, stderr);
    fail_msg("no %s with \"%s\"", code, part);
}

kith_status scene_restore(kith_world *world, const char *path, const kith_restore_options *options,
                          kith_diagnostics **problems) {
    const kith_status status = kith_restore(world, path, options, problems);
    assert_valid_world(world);
    return status;
}

kith_status scene_restore_memory(kith_world *world, const void *bytes, size_t size,
                                 const kith_restore_options *options, kith_diagnostics **problems) {
    const kith_status status = kith_restore_memory(world, bytes, size, options, problems);
    assert_valid_world(world);
    return status;
}

kith_buffer read_whole(const char *path) {
    char *bytes = NULL;
    size_t size = 0;
    kith_file_problem problem;
    assert_int_equal(kith_file_read(&standard, path, UINT32_MAX, &bytes, &size, &problem), KITH_OK);
    return (kith_buffer){bytes, size, standard};
}

void scene_open(game *play, tally *counts) {
    scene_open_with(play, counts, GAME_PACK, KITH_STORAGE_ARCHETYPE);
}

void scene_open_with(game *play, tally *counts, const char *pack, kith_storage_kind storage) {
    const kith_allocator allocator = counts ? tally_allocator(counts) : standard;
    kith_diagnostics *problems = NULL;
    assert_true(game_open_with(play, &allocator, storage));
    expect_status(kith_pack_load(play->registry, pack, &problems), KITH_OK, &problems);
    kith_diagnostics_destroy(problems);
    assert_true(game_start(play, 1));
}

void scene_close(game *play, const tally *counts) {
    game_close(play);
    assert_int_equal(play->resources, 0);
    assert_int_equal(counts ? counts->blocks : 0, 0);
}

kith_buffer scene_save(const game *play, const kith_save_options *options) {
    kith_buffer save;
    kith_diagnostics *problems = NULL;
    expect_status(kith_save_memory(play->world, &save, options, &problems), KITH_OK, &problems);
    kith_diagnostics_destroy(problems);
    return save;
}

static void stage_goblin(game *play, kith_entity goblin) {
    kith_world *world = play->world;
    *KITH_GET(world, goblin, play->health, Health) = (Health){15, 4, 1.5F, 7};
    const Stack knives = {kith_static_id_find(play->registry, "knife"), 2};
    kith_array *stacks = game_field(play, goblin, "Inventory", "stacks");
    assert_int_equal(KITH_ARRAY_PUSH(world, stacks, Stack, &knives), KITH_OK);
    assert_int_equal(kith_remove(world, goblin, game_component(play, "Enemy")), KITH_OK);
    assert_int_equal(kith_add_from(world, goblin, game_component(play, "Slow"),
                                   kith_static_id_find(play->registry, "frost")),
                     KITH_OK);
    *(uint8_t *)game_field(play, goblin, "Slow", "turns") = 1;
    assert_int_equal(kith_register_broadcaster(world, goblin, play->health), KITH_OK);
    assert_true(game_add_body(play, goblin, 40));
    assert_true(game_add_body(play, goblin, -3));
}

void scene_stage(game *play) {
    kith_world *world = play->world;
    const kith_entity goblin = game_spawn(play, "goblin");
    const kith_entity tower = game_spawn(play, "tower");
    const kith_entity sampler = game_spawn(play, "sampler");
    const kith_entity rock = game_spawn(play, "rock");
    const kith_entity ghost = kith_spawn(world);
    const kith_component guards = game_component(play, "Guards");
    stage_goblin(play, goblin);

    assert_int_equal(kith_despawn(world, kith_child(world, tower, "door")), KITH_OK);
    assert_int_equal(kith_reparent(world, kith_child(world, goblin, "dagger"), tower), KITH_OK);
    assert_int_equal(kith_reparent(world, rock, goblin), KITH_OK);
    assert_int_equal(kith_set_child_name(world, rock, "pebble"), KITH_OK);
    assert_int_equal(kith_unregister_broadcaster(world, tower, play->alarm), KITH_OK);
    assert_int_equal(kith_relate(world, goblin, guards, tower, NULL), KITH_OK);
    assert_int_equal(kith_relate(world, tower, guards, goblin, NULL), KITH_OK);
    *(kith_entity *)game_field(play, tower, "Patrol", "leader") = goblin;

    assert_int_equal(kith_add(world, ghost, kith_entity_identifier(), NULL), KITH_OK);
    assert_int_equal(kith_add(world, ghost, game_component(play, "Every"),
                              kith_get(world, sampler, game_component(play, "Every"))),
                     KITH_OK);
    assert_true(game_add_journal(play, ghost, "Beware the tower.", tower));
    assert_true(game_add_journal(play, tower, "Seen a ghost.", ghost));
}

/* What only edits to the data would bring about. */
static void stage_memos(game *play, kith_entity sheep, kith_entity bell) {
    const kith_memo_key keys[] = {
        {KITH_MEMO_COMPONENT, game_component(play, "Enemy"), 0},
        {KITH_MEMO_PAIR, game_component(play, "Wields"), bell.bits},
        {KITH_MEMO_CHILD, {0}, (uintptr_t)kith_store_text(play->registry, "collar/tag")}};
    for (size_t i = 0; i < KITH_COUNT(keys); i++) {
        assert_int_equal(kith_memo_set(play->world, sheep, keys[i], KITH_GAME_REMOVED), KITH_OK);
    }
}

kith_entity scene_stage_farm(game *play) {
    kith_world *world = play->world;
    const kith_entity shepherd = game_spawn(play, "goblin");
    const kith_entity sheep = game_spawn(play, "sheep");
    const kith_entity bell = kith_child(world, sheep, "bell");
    assert_int_equal(kith_reparent(world, sheep, shepherd), KITH_OK);
    assert_int_equal(kith_relate(world, sheep, game_component(play, "Follows"), shepherd, NULL),
                     KITH_OK);
    KITH_GET(world, sheep, play->health, Health)->max = 4;
    assert_int_equal(kith_mode_enter(world, sheep, "lamb"), KITH_OK);
    assert_int_equal(kith_mode_enter(world, sheep, "shorn"), KITH_OK);
    assert_int_equal(kith_set_enabled(world, bell, false), KITH_OK);
    assert_int_equal(kith_add(world, bell, game_component(play, "Grazer"),
                              kith_get(world, sheep, game_component(play, "Grazer"))),
                     KITH_OK);
    stage_memos(play, sheep, bell);
    return sheep;
}

/* Recursive, but the tests' trees are shallow. */
static void write_name(kith_text *out, kith_entity entity, void *context) {
    const game *play = context;
    const kith_entity parent = kith_parent(play->world, entity);
    const Label *label = kith_try_get(play->world, entity, play->label);
    if (!kith_alive(play->world, entity)) {
        kith_text_add(out, "null");
    } else if (label) {
        kith_text_format(out, "#%lu", (unsigned long)label->number);
    } else if (kith_entity_is_null(parent)) {
        assert_true(kith_has(play->world, entity, kith_entity_identifier()));
        kith_text_format(out, "@%04x", (unsigned)(kith_uid_of(play->world, entity).low & 0xffff));
    } else {
        size_t position = 0;
        for (kith_entity child = kith_first_child(play->world, parent);
             !kith_entity_equal(child, entity); child = kith_next_sibling(play->world, child)) {
            position++;
        }
        write_name(out, parent, context);
        kith_text_format(out, "/%zu", position);
    }
}

static void write_members(const game *play, kith_text *out, const kith_component_info *info,
                          const char *data) {
    const kith_json_style style = {play->registry, write_name, (void *)play};
    for (size_t i = 0; i < info->member_count; i++) {
        const kith_member *member = &info->members[i];
        if (member->role != KITH_FIELD_DERIVED) {
            kith_text_format(out, " %s=", member->name);
            kith_write_json(out, (kith_value){member->type, data + member->offset}, &style);
        }
    }
}

static void write_data(const game *play, kith_text *out, kith_entity entity,
                       kith_component component) {
    const void *data = kith_get(play->world, entity, component);
    const kith_component_static_data *behind =
        kith_component_static_data_of(play->world, entity, component);
    write_members(play, out, kith_component_describe(play->registry, component), data);
    if (kith_component_equal(component, play->journal)) {
        const Journal *journal = data;
        kith_text_format(out, " note=%s about=", journal->note);
        write_name(out, journal->about, (void *)play);
    } else if (kith_component_equal(component, play->sprite)) {
        kith_text_format(out, " texture=%s", ((const Sprite *)data)->texture);
    } else if (kith_component_equal(component, play->health)) {
        kith_text_format(out, " flash=%d", (int)((const Health *)data)->flash);
    }
    kith_text_add(out, kith_is_broadcaster(play->world, entity, component) ? " broadcasts" : "");
    if (behind && behind->type->field_count) {
        kith_text_add(out, " from ");
        kith_write_json(out, kith_static_value(behind),
                        &(kith_json_style){.registry = play->registry});
    }
}

static void write_pairs(const game *play, kith_text *out, kith_entity entity,
                        kith_component component) {
    const kith_component_info *info = kith_component_describe(play->registry, component);
    kith_entity targets[MOST];
    void *bodies[MOST];
    const size_t count = info->kind == KITH_COMPONENT_LINK
                             ? kith_linked_objects(play->world, entity, component, bodies, MOST)
                             : kith_targets(play->world, entity, component, targets, MOST);
    assert_in_range(count, 1, MOST);
    for (size_t i = 0; i < count; i++) {
        if (info->kind == KITH_COMPONENT_LINK) {
            kith_text_format(out, " %lld", (long long)((const Body *)bodies[i])->mass);
            continue;
        }
        kith_text_add(out, " to ");
        write_name(out, targets[i], (void *)play);
        write_members(play, out, info,
                      kith_relation_data(play->world, entity, component, targets[i]));
    }
}

static void write_identity(const game *play, kith_text *out, kith_entity entity) {
    const kith_world *world = play->world;
    const char *id = kith_static_id_name(play->registry, kith_static_id_of(world, entity));
    const char *name = kith_child_name(world, entity);
    const kith_uid uid = kith_uid_of(world, entity);
    char digits[KITH_UID_TEXT_SIZE];
    kith_uid_format(uid, digits);
    assert_true(kith_uid_is_null(uid) || kith_entity_equal(kith_uid_find(world, uid), entity));
    kith_text_format(out, " : %s named %s uid %s children", id ? id : "-", name ? name : "-",
                     kith_uid_is_null(uid) ? "-" : digits);
    for (kith_entity child = kith_first_child(world, entity); !kith_entity_is_null(child);
         child = kith_next_sibling(world, child)) {
        kith_text_add_char(out, ' ');
        write_name(out, child, (void *)play);
    }
    kith_text_add(out, kith_disabled_of(world, entity) ? " disabled" : "");
    kith_text_add(out, kith_is_hidden(world, entity) ? " hidden" : "");
    kith_entity guards[MOST];
    const size_t count = kith_sources(world, game_component(play, "Guards"), entity, guards, MOST);
    assert_in_range(count, 0, MOST);
    for (size_t i = 0; i < count; i++) {
        kith_text_add(out, " guarded by ");
        write_name(out, guards[i], (void *)play);
    }
}

typedef KITH_VECTOR(char *) lines;

/* One about a change counts only while the entity, and for a component its definition, agree. */
static bool is_moot(const game *play, kith_entity entity, const kith_memo *memo) {
    const kith_world *world = play->world;
    const kith_component component = kith_memo_key_of(memo).component;
    const bool added = memo->value == KITH_GAME_ADDED;
    if (memo->sort == KITH_MEMO_PAIR) {
        const kith_entity target = {memo->detail};
        return !kith_alive(world, target) ||
               kith_related(world, entity, component, target) != added;
    }
    kith_part part;
    return memo->sort == KITH_MEMO_COMPONENT &&
           (kith_has(world, entity, component) != added ||
            (kith_part_find(play->registry, world->components, kith_static_data_of(world, entity),
                            component, &part) == KITH_OK) != added);
}

/* A line to each, as their order means nothing. */
static void describe_memo(const game *play, kith_entity entity, const kith_memo *memo, lines *all) {
    const kith_component_info *info =
        kith_component_describe(play->registry, kith_memo_key_of(memo).component);
    /* A derivation is never saved: a restore derives anew. */
    if (memo->sort == KITH_MEMO_DERIVATION || is_moot(play, entity, memo)) {
        return;
    }
    kith_text line = {.allocator = &standard};
    write_name(&line, entity, (void *)play);
    kith_text_format(&line, " memo %d %s ", (int)memo->sort, info ? info->name : "-");
    if (memo->sort == KITH_MEMO_PAIR) {
        write_name(&line, (kith_entity){memo->detail}, (void *)play);
    } else if (memo->sort == KITH_MEMO_CHILD) {
        kith_text_add(&line, kith_memo_address(memo->detail));
    } else {
        kith_text_format(&line, "%d", (int)memo->detail);
    }
    const uint64_t value = memo->sort == KITH_MEMO_MODES
                               ? kith_static_data_of(play->world, entity)->active_modes
                               : memo->value;
    kith_text_format(&line, " = %llu", (unsigned long long)value);
    assert_true(!line.failed && KITH_PUSH(&standard, all, line.bytes));
}

static void describe_entity(const game *play, kith_entity entity, lines *all) {
    for (uint32_t memo = kith_memo_first(play->world, entity); memo;
         memo = kith_memo_at(play->world, memo)->chain.next) {
        describe_memo(play, entity, kith_memo_at(play->world, memo), all);
    }
    kith_component components[MOST];
    const size_t count = kith_components(play->world, entity, components, MOST);
    for (size_t i = 0; i <= count; i++) {
        kith_text line = {.allocator = &standard};
        write_name(&line, entity, (void *)play);
        if (i == count) {
            write_identity(play, &line, entity);
        } else {
            const kith_component_info *info =
                kith_component_describe(play->registry, components[i]);
            kith_text_format(&line, " %s", info->name);
            (info->kind <= KITH_COMPONENT_TAG ? write_data : write_pairs)(play, &line, entity,
                                                                          components[i]);
        }
        assert_true(!line.failed && KITH_PUSH(&standard, all, line.bytes));
    }
}

static int compare_lines(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

char *scene_describe(const game *play) {
    lines all = {0};
    size_t alive = 0;
    for (size_t i = 0; i < play->spawned_count; i++) {
        if (kith_alive(play->world, play->spawned[i])) {
            describe_entity(play, play->spawned[i], &all);
            alive++;
        }
    }
    assert_int_equal(alive, kith_world_measure(play->world).entities);
    if (all.count) {
        qsort((void *)all.items, all.count, sizeof *all.items, compare_lines);
    }
    kith_text whole = {.allocator = &standard};
    for (size_t i = 0; i < all.count; i++) {
        kith_text_format(&whole, "%s\n", all.items[i]);
        kith_release(&standard, all.items[i]);
    }
    KITH_VECTOR_RELEASE(&standard, &all);
    char *text = malloc(whole.length + 1);
    assert_true(text && !whole.failed);
    if (text) {
        memcpy(text, kith_text_string(&whole), whole.length + 1);
    }
    kith_text_release(&whole);
    return text;
}

void scene_expect(const game *play, const char *expected) {
    char *found = scene_describe(play);
    size_t line = 0;
    for (size_t i = 0; found[i] && found[i] == expected[i]; i++) {
        line = found[i] == '\n' ? i + 1 : line;
    }
    const bool same = strcmp(found, expected) == 0;
    if (!same) {
        (void)fprintf(stderr, "expected: %.*s\n   found: %.*s\n",
                      (int)strcspn(expected + line, "\n"), expected + line,
                      (int)strcspn(found + line, "\n"), found + line);
    }
    free(found);
    assert_true(same);
}
