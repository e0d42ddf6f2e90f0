/* Updates: they redo little, always equal a cold load, and recover from anything. */
#include "fixture.h"

#include "binding/install.h"
#include "loader/internal.h"
#include "loader/origins/occurrences.h"
#include "support/tally.h"

typedef struct studio {
    shelf files;
    tally memory;
    kith_registry *registry;
    kith_project *project;
    kith_hold hold;
    kith_revision revision;
} studio;

static void open_studio(studio *self, const char *project) {
    *self = (studio){0};
    shelf_put_all(&self->files, project);
    const kith_load_options options = shelf_options(&self->files);
    self->registry = kith_registry_create(&(kith_registry_options){tally_allocator(&self->memory)});
    self->project = kith_project_create(self->registry, &options);
}

static void close_studio(studio *self) {
    kith_project_destroy(self->project);
    kith_registry_destroy(self->registry);
    shelf_release(&self->files);
    assert_int_equal(self->memory.blocks, 0);
}

static void save(studio *self, const char *path, const char *text) {
    shelf_put(&self->files, path, text);
    (void)kith_project_touch(self->project, path);
}

/* The diagnostics become the last outcome's. */
static kith_status update(studio *self, bool install) {
    (void)forget_last(NULL);
    last.diagnostics = kith_diagnostics_create(&standard_allocator);
    kith_status status =
        kith_project_update(self->project, &self->hold, last.diagnostics, &self->revision);
    if (status == KITH_OK && install) {
        status = kith_install(self->registry, &self->revision, last.diagnostics);
    }
    if (status == KITH_OK && install) {
        kith_project_accept(self->project);
    }
    kith_diagnostics_finish(last.diagnostics);
    return status;
}

static kith_status assert_update_equals_cold_load(studio *self) {
    const kith_status status = update(self, true);
    const kith_load_options options = shelf_options(&self->files);
    kith_registry *cold = kith_registry_create(NULL);
    kith_diagnostics *diagnostics = NULL;
    const kith_status cold_status = kith_load_with(cold, &options, &diagnostics);
    kith_text texts[2] = {{.allocator = &standard_allocator}, {.allocator = &standard_allocator}};
    add_diagnostics(&texts[0], last.diagnostics);
    add_diagnostics(&texts[1], diagnostics);
    if (status == KITH_OK) {
        add_registry(&texts[0], self->registry);
        add_registry(&texts[1], cold);
    }
    assert_string_equal(kith_text_string(&texts[0]), kith_text_string(&texts[1]));
    assert_int_equal(status, cold_status);
    kith_text_release(&texts[0]);
    kith_text_release(&texts[1]);
    kith_diagnostics_destroy(diagnostics);
    kith_registry_destroy(cold);
    return status;
}

static const kith_definition *definition_of(const studio *self, const char *id) {
    return kith_definition_of(self->project, kith_static_id_find(self->registry, id));
}

static void an_edit_redoes_only_what_it_reaches(void **state) {
    (void)state;
    studio game;
    open_studio(&game, GAME DATA "- {id: rat}\n- {id: base, components: {Tags: {all: [a]}}}\n"
                                 "--- data/b.yaml\n{id: orc, extends: base}\n");
    assert_int_equal(update(&game, true), KITH_OK);
    const uint64_t stamp = definition_of(&game, "base")->stamp;
    game.files.reads = 0;
    save(&game, "data/a.yaml",
         "- {id: rat, doc: Longer.}\n- id: new\n- {id: base, components: {Tags: {all: [a]}}}\n");
    assert_int_equal(update(&game, true), KITH_OK);
    assert_true(game.files.reads == 1 && game.revision.definition_count == 2);
    /* Resolving a descendant stamps its ancestors. */
    assert_int_equal(definition_of(&game, "base")->stamp, stamp);
    save(&game, "schemas/more.yaml", "component: Other");
    assert_int_equal(update(&game, true), KITH_OK);
    assert_true(definition_of(&game, "base")->stamp == stamp && !game.revision.definition_count);
    save(&game, "data/a.yaml", "- {id: base}\n");
    assert_int_equal(update(&game, true), KITH_OK);
    assert_true(game.revision.definition_count == 2 && game.revision.deleted_count == 2);
    assert_int_not_equal(definition_of(&game, "base")->stamp, stamp);
    assert_false(kith_project_touch(game.project, "data/.a.yaml.swp"));
    assert_false(kith_project_touch(game.project, "notes/a.yaml"));
    close_studio(&game);
}

static void untouched_heirs_and_users_follow_a_base(void **state) {
    (void)state;
    static const struct {
        const char *text;
        kith_status status;
    } edits[] = {{"{id: base, components: {P: {a: 2, b: 1}}}", KITH_OK},
                 {"{id: base, components: {P: {a: 2, b: 1}, Q: {}}}", KITH_OK},
                 {"{id: base, components: {P: {a: 2, b: 3}}}", KITH_OK},
                 {"{id: base, components: {P: {a: 6, b: 3}}}", KITH_ERROR_DATA},
                 {"{id: base, components: {P: {a: 2, b: 1}}}", KITH_OK},
                 {"{id: base, abstract: true, components: {P: {a: 2}}}", KITH_ERROR_DATA},
                 {"{id: base, components: {P: {a: 2}}}", KITH_OK},
                 {"{id: other}", KITH_ERROR_DATA}};
    studio game;
    open_studio(&game, "--- schemas/a.yaml\n"
                       "- {component: P, fields: {a: {type: u8, max: 10}, b: u8}}\n"
                       "- {component: Q, fields: {to: definition}}\n"
                       "--- data/a.yaml\nid: base\n--- data/b.yaml\n"
                       "- {id: heir, extends: base, components: {P: {a: {$mul: 2}}}}\n"
                       "- {id: twin, extends: base, components: {P: {a: 1}}}\n"
                       "- {id: user, components: {Q: {to: base}}}\n");
    for (size_t i = 0; i < KITH_COUNT(edits); i++) {
        save(&game, "data/a.yaml", edits[i].text);
        assert_int_equal(assert_update_equals_cold_load(&game), edits[i].status);
    }
    close_studio(&game);
}

static void a_constant_reaches_its_users_alone(void **state) {
    (void)state;
    studio game;
    open_studio(&game, GAME DATA "- {id: rat, components: {Health: {max: {$const: n}}}}\n"
                                 "- {id: bat, components: {Health: {max: {$const: m}}}}\n"
                                 "--- data/b.yaml\nconstants: {n: 1, m: 1}\n");
    assert_int_equal(update(&game, true), KITH_OK);
    const kith_item *kept = definition_of(&game, "bat")->declaration;
    save(&game, "data/b.yaml", "constants: {n: 20, m: 1}\n");
    assert_int_equal(assert_update_equals_cold_load(&game), KITH_OK);
    assert_int_equal(game.revision.definition_count, 1);
    assert_ptr_equal(definition_of(&game, "bat")->declaration, kept);
    close_studio(&game);
}

static void an_overlay_stands_in_for_a_file(void **state) {
    (void)state;
    studio game;
    open_studio(&game, DATA "id: saved\n");
    assert_int_equal(update(&game, true), KITH_OK);
    assert_true(kith_project_overlay(game.project, "data/a.yaml", "id: typed", 9));
    assert_true(kith_project_overlay(game.project, "data/more/b.yaml", "id: fresh", 9));
    assert_int_equal(update(&game, true), KITH_OK);
    assert_true(definition_of(&game, "typed") && definition_of(&game, "fresh") &&
                !definition_of(&game, "saved"));
    assert_true(kith_project_overlay(game.project, "data/a.yaml", NULL, 0));
    assert_true(kith_project_overlay(game.project, "data/more/b.yaml", NULL, 0));
    assert_int_equal(assert_update_equals_cold_load(&game), KITH_OK);
    assert_non_null(definition_of(&game, "saved"));
    close_studio(&game);
}

static void add_occurrence(const kith_occurrence *at, void *context) {
    studio *game = context;
    const kith_place place = kith_occurrence_place(game->project, at);
    kith_text_format(&last.text, "%c%c %s.%s %s:%u:%u+%u\n", "DHRTFCMK"[at->kind],
                     "dupxrf"[at->role], at -> owner ? at -> owner : "", at->name, at->file,
                     (unsigned)place.line, (unsigned)place.column, (unsigned)at->start);
}

static void every_name_has_its_place(void **state) {
    (void)state;
    static const char *const expected[] = {"Tu .Reagent schemas/craft.yaml:6:38+4",
                                           "Fu Part.name schemas/craft.yaml:10:60+0",
                                           "Cf Element.frost schemas/craft.yaml:3:56+0",
                                           "Rd Reagent.r data/a.yaml:2:25+0",
                                           "Ru Reagent.r data/a.yaml:4:32+0",
                                           "Rr Reagent.q data/a.yaml:4:47+0",
                                           "Fu Flask.holds data/a.yaml:4:24+0",
                                           "Mu a.m data/a.yaml:4:65+0",
                                           "Md a.m data/a.yaml:5:11+0",
                                           "Hd a.x data/a.yaml:6:14+0",
                                           "Hu a.y data/a.yaml:6:41+3",
                                           "Ku .k data/a.yaml:5:48+0",
                                           "Kd .k data/b.yaml:2:13+0",
                                           "Cu Element.ice data/b.yaml:2:17+0"};
    studio game;
    open_studio(&game, GAME CRAFT);
    kith_project_keep_occurrences(game.project);
    for (size_t moved = 0; moved < 2; moved++) {
        static const char data[] =
            "\n- {record: Reagent, id: r}\n- id: a\n"
            "  components: {Flask: {holds: {r: 1, $remove: q}}, Tame: {into: m}}\n"
            "  modes: {m: {components: {Ward: {by: {$const: k}}}}}\n"
            "  children: {x: {components: {Aim: {at: ../y}}}, y: }\n";
        save(&game, "data/a.yaml", &data[!moved]);
        save(&game, "data/b.yaml", &"\nconstants: {k: {ice: 1}}"[!moved]);
        assert_int_equal(update(&game, true), KITH_OK);
    }
    kith_visit_occurrences(game.project, NULL, add_occurrence, &game);
    for (size_t i = 0; i < KITH_COUNT(expected); i++) {
        assert_contains(kith_text_string(&last.text), expected[i]);
    }
    close_studio(&game);
}

static void warnings_follow_edits_elsewhere(void **state) {
    (void)state;
    static const struct {
        const char *text;
        size_t warnings;
    } edits[] = {
        {"- {id: orc, components: {Enemy: , Health: {regen: 0}}}\n- {id: b, extends: [orc, a]}", 0},
        {"- {id: orc, children: {pet: }}\n- {id: b, extends: [orc, a]}", 3},
        {"- {id: orc, components: {Enemy: }}\n- {id: b, extends: [orc, a]}", 1},
        {"- {id: c, components: {Tags: {all: [!!bool no]}}}", 1},
        {"- {id: c, components: {Tags: {all: [!!null no]}}}", 2}};
    studio game;
    open_studio(
        &game, GAME DATA
        "- {id: a, abstract: true, components: {$remove: Enemy, Health: {regen: {$mul: 2}}}}\n"
        "- {id: dog, formerly: orc/pet}\n");
    for (size_t i = 0; i < KITH_COUNT(edits); i++) {
        save(&game, "data/b.yaml", edits[i].text);
        assert_int_equal(assert_update_equals_cold_load(&game), KITH_OK);
        assert_int_equal(kith_diagnostics_count(last.diagnostics), edits[i].warnings);
    }
    close_studio(&game);
}

static bool holds(const char *path, void *context) {
    (void)path;
    return *(const bool *)context;
}

static void an_emptied_or_missing_file_can_be_held_back(void **state) {
    (void)state;
    studio game;
    bool holding = true;
    open_studio(&game, "--- kith.yaml\nmods: [m]\n" DATA "id: a\n--- m/data/b.yaml\nid: b\n");
    game.hold = (kith_hold){holds, &holding};
    assert_int_equal(update(&game, true), KITH_OK);
    save(&game, "data/a.yaml", "");
    save(&game, "m/data/b.yaml", NULL);
    save(&game, "kith.yaml", NULL);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(update(&game, true), KITH_OK);
        assert_int_equal(kith_static_id_count(game.registry), 2);
    }
    holding = false;
    assert_int_equal(assert_update_equals_cold_load(&game), KITH_OK);
    assert_int_equal(kith_static_id_count(game.registry), 0);
    assert_int_equal(kith_project_file_count(game.project), 1);
    assert_string_equal(kith_project_file_at(game.project, 0), "data/a.yaml");
    close_studio(&game);
}

static void the_folders_to_watch_lead_to_all_that_was_looked_for(void **state) {
    (void)state;
    studio game;
    open_studio(&game, GAME "--- kith.yaml\nassets: art\nmods: [mods/gone]\n--- art/x/a.png\n"
                            "--- data/in/a.yaml\n{id: a, components: {Look: {image: x/a.png}}}\n");
    assert_int_equal(update(&game, true), KITH_ERROR_DATA);
    kith_text_truncate(&last.text, 0);
    for (size_t i = 0; i < kith_project_folder_count(game.project); i++) {
        kith_text_format(&last.text, "<%s>", kith_project_folder_at(game.project, i));
    }
    static const char *const folders[] = {"<>",     "<schemas>",   "<data/in>",
                                          "<mods>", "<mods/gone>", "<art/x>"};
    for (size_t i = 0; i < KITH_COUNT(folders); i++) {
        assert_contains(last.text.bytes, folders[i]);
    }
    assert_null(kith_project_folder_at(game.project, kith_project_folder_count(game.project)));
    close_studio(&game);
}

enum {
    IDS = 10,
    LINES = 16,
    FILES = 5
};

static const char *const paths[FILES] = {"data/a.yaml", "data/b.yaml", "data/in/c.yaml",
                                         "one/data/a.yaml", "two/data/a.yaml"};

/* Line n declares d<n>; those past the ids are patches. */
typedef struct script {
    uint64_t random;
    char lines[LINES][400];
    size_t homes[LINES];
    size_t rotation;
} script;

#define PICK(self, options) (options)[random_below(&(self)->random, KITH_COUNT(options))]

static void write_line(script *self, size_t line, bool wild) {
    static const char *const tame_parts[] = {"",
                                             "Health: {max: 20}",
                                             "Health: {max: {$add: 1}}",
                                             "Tags: {all: {$add: [a]}}",
                                             "Resist: {by: {a: 1}}",
                                             "Resist: {by: {$remove: a}}",
                                             "$remove: Enemy",
                                             "Enemy: ",
                                             "Loot: {drops: [{item: d0}]}",
                                             "Look: {image: x/a.png}",
                                             "Aim: {at: .}",
                                             "Resist: {by: {a: {$mul: 2}}}",
                                             "Use: {effect: {$merge: {Heal: {by: 0}}}}",
                                             "Use: {effect: Heal}",
                                             "Health: {max: {$const: n}}",
                                             "Health: {regen: {$add: {$const: n}}}",
                                             "Flask: {holds: {r0: 1}, smell: r1}",
                                             "Gold: {roll: {$add: 1}}",
                                             "Lamp: {fuel: 1}",
                                             "Kit: {parts: [{name: a}]}",
                                             "Kit: {parts: {$merge: [{name: a, odds: 0}]}}",
                                             "Fang: {effect: d1}",
                                             "Mana: {roll: [1, 2]}"};
    static const char *const wild_parts[] = {"Regrow: ",
                                             "Ghost: ",
                                             "Key: ",
                                             "Helth: ",
                                             "Extra: {n: 300}",
                                             "Health: {max: {$mul: 0}}",
                                             "Loot: {drops: [{}]}",
                                             "Aim: {at: pet}",
                                             "Summon: {what: d3}",
                                             "Summon: {what: d33}",
                                             "Tame: {into: mad}",
                                             "Flask: {smell: r2}",
                                             "Health: {max: {$const: m}}",
                                             "Kit: {parts: {$add: [{name: a}]}}",
                                             "{"};
    const size_t id =
        line < IDS && !(wild && self->random % 5 == 0) ? line : random_below(&self->random, IDS);
    const size_t below = wild ? IDS + 1 : id;
    kith_text text = {.bytes = self->lines[line], .capacity = sizeof self->lines[line]};
    kith_text_format(&text, "- {%s: d%zu, components: {%s}", line < IDS ? "id" : "patch", id,
                     wild ? PICK(self, wild_parts) : PICK(self, tame_parts));
    if (line < IDS && below && random_below(&self->random, 4)) {
        kith_text_format(&text, ", extends: [d%zu, d%zu]", random_below(&self->random, below),
                         random_below(&self->random, below));
    }
    if (below && random_below(&self->random, 4) == 0) {
        kith_text_format(&text, ", children: {pet: {extends: d%zu}}, relations: {Wields: {pet: }}",
                         random_below(&self->random, below));
    } else if (random_below(&self->random, 4) == 0) {
        kith_text_format(&text, ", children: {pet: {components: {%s}}}", PICK(self, tame_parts));
    }
    if (random_below(&self->random, 4) == 0) {
        kith_text_format(&text, ", modes: {mad: {components: {%s}}}",
                         wild ? PICK(self, wild_parts) : PICK(self, tame_parts));
    }
    if (line >= IDS && below && random_below(&self->random, 3) == 0) {
        kith_text_format(&text, ", optional: true, extends: {$%s: d%zu}%s",
                         random_below(&self->random, 2) ? "add" : "remove",
                         random_below(&self->random, below), wild ? ", abstract: true" : "");
    }
    if (line < IDS && wild && random_below(&self->random, 2)) {
        static const char *const keys[] = {", abstract: true", ", formerly: d33",
                                           ", formerly: d3/pet"};
        kith_text_add(&text, PICK(self, keys));
    }
    kith_text_add(&text, "}\n");
}

static void save_script(studio *game, const script *self) {
    for (size_t file = 0; file < FILES; file++) {
        kith_text text = {.allocator = &standard_allocator};
        for (size_t i = 0; i < LINES; i++) {
            const size_t line = (i + self->rotation) % LINES;
            kith_text_add(&text, self->homes[line] == file ? self->lines[line] : "");
        }
        save(game, paths[file], text.length || file > 2 ? kith_text_string(&text) : NULL);
        kith_text_release(&text);
    }
}

#define RECORDS "- {record: Reagent, id: r0}\n- {record: Reagent, id: r1, extends: r0}\n"

static void edit_surroundings(studio *game, script *self, bool wild) {
    static const char *const edits[][3] = {
        {"schemas/more.yaml", "{component: Extra, fields: {n: u16}}",
         "{component: Extra, fields: {n: u8}}"},
        {"schemas/more.yaml", NULL, "{component: Helth, {"},
        {"schemas/more.yaml", "{component: Extra, fields: {n: {type: definition, default: d0}}}",
         "component: Health"},
        {"kith.yaml", "{assets: art, mods: [one, two]}", "{assets: art, mods: [one, three]}"},
        {"kith.yaml", "{assets: art, mods: [two, one]}", "{assets: art, mod: [one]}"},
        {"kith.yaml", NULL, "{"},
        {"art/x/a.png", "", NULL},
        {"data/shared.yaml", "- constants: {n: 2}\n" RECORDS, "- constants: {n: 0}\n"},
        {"data/shared.yaml", "\n- constants: {m: 1, n: 3}\n" RECORDS, "- constants: {n: x, m: {"},
        {"one/data/shared.yaml",
         "- constants: {n: 4}\n- {record: Reagent, patch: r0, fields: {boils: {$const: n}}}",
         "{record: Reagent, patch: r1, abstract: true}"},
        {"one/data/shared.yaml", NULL, "constants: {n: 1}\n---\nconstants: {n: 2}"}};
    for (size_t i = 0; !wild && i < KITH_COUNT(edits); i++) {
        if (i == 0 || i == 3 || i == 6 || i == 7 || i == 9 || random_below(&self->random, 2)) {
            save(game, edits[i][0], edits[i][1]);
        }
    }
    if (wild) {
        const char *const *edit = PICK(self, edits);
        save(game, edit[0], edit[2]);
    }
}

static void edit_at_random(studio *game, script *self, bool wild) {
    const size_t line = random_below(&self->random, LINES);
    const size_t choice = random_below(&self->random, 10);
    if (choice < 6) {
        write_line(self, line, wild);
    } else if (choice < 8) {
        self->homes[line] = random_below(&self->random, wild ? FILES + 1 : line < IDS ? 3 : FILES);
    } else if (choice < 9) {
        self->rotation = line;
    } else {
        edit_surroundings(game, self, wild);
    }
    save_script(game, self);
}

static void start_script(studio *game, script *self, uint64_t seed) {
    open_studio(game, GAME CRAFT "--- art/keep\n");
    *self = (script){.random = seed};
    for (size_t line = 0; line < LINES; line++) {
        write_line(self, line, false);
        self->homes[line] = line % (line < IDS ? 3 : FILES);
    }
    edit_surroundings(game, self, false);
    save_script(game, self);
}

static void updates_equal_cold_loads_under_random_edits(void **state) {
    (void)state;
    size_t valid = 0;
    for (uint64_t seed = 1; seed <= 4; seed++) {
        studio game;
        script now;
        start_script(&game, &now, seed);
        script good = now;
        for (int step = 0; step < 100; step++) {
            edit_at_random(&game, &now, step % 10 < 4);
            if (step % 10 == 4) {
                good.random = now.random;
                now = good;
                edit_surroundings(&game, &now, false);
                save_script(&game, &now);
            }
            good = step % 10 >= 4 ? now : good;
            if (random_below(&now.random, 8) == 0) {
                (void)update(&game, false);
            } else {
                valid += assert_update_equals_cold_load(&game) == KITH_OK;
            }
        }
        close_studio(&game);
    }
    assert_in_range(valid, 150, 300);
}

static void memory_stays_flat(void **state) {
    (void)state;
    static const char *const versions[] = {
        "- {id: a, components: {Health: {max: 1}}, children: {pet: }}\n- {id: b, extends: a}\n",
        "- {id: a, components: {Health: {max: {$mul: 0}}, Helth: }}\n- {id: b, extends: c}\n",
        "- {id: a, components: {Tags: {all: [x]}}}\n", "{", NULL};
    studio game;
    open_studio(&game, GAME);
    size_t settled = 0;
    for (size_t i = 0; i <= 1000; i++) {
        save(&game, "data/a.yaml", versions[i % KITH_COUNT(versions)]);
        if (i % 50 == 25) {
            save(&game, "schemas/more.yaml", i % 100 == 25 ? "{struct: S, fields: {a: u8}}" : NULL);
        }
        (void)update(&game, true);
        settled = i == 200 ? game.memory.bytes : settled;
    }
    assert_int_equal(game.memory.bytes, settled);
    close_studio(&game);
}

#define EVERYTHING                                                                                 \
    GAME "--- kith.yaml\n{assets: art, mods: [one, two]}\n--- art/x/a.png\n" DATA "- id: a\n"      \
         "  formerly: old\n"                                                                       \
         "  components: {Health: , Squad: {all: [pet]}, Look: {image: x/a.png}, $remove: Enemy,\n" \
         "    Shop: {stock: {a: {item: a}}}, Use: {effect: {All: {of: [Stun]}}}, Tags: {all: "     \
         "[a]}}\n"                                                                                 \
         "  children: {pet: {relations: {Wields: {..: , .: }}}}\n"                                 \
         "--- one/data/a.json\n{\"patch\": \"a\", \"components\": {\"Health\": {\"max\": 2}}}\n"   \
         "--- two/data/a.yaml\n{patch: a, components: {Health: {max: 3}, Tags: {all: {$remove: "   \
         "[a]}}}}\n" CRAFT "--- two/kith.yaml\n"                                                   \
         "{name: Two, needs: ../one}\n"                                                            \
         "--- two/data/b.yaml\n"                                                                   \
         "- constants: {n: 2, ab: [a, b]}\n"                                                       \
         "- {record: Reagent, id: r, fields: {boils: {$mul: {$const: n}}}}\n"                      \
         "- {patch: z, optional: true, components: {Z: }}\n"                                       \
         "- patch: a\n"                                                                            \
         "  extends: {$remove: []}\n"                                                              \
         "  components: {Flask: {holds: {r: 1}}, Kit: {parts: [{name: a}]}, Lamp: {glow: {}},\n"   \
         "    Marks: {all: {$const: ab}}, Tame: {into: m}, Gold: {roll: {$add: 1}}}\n"             \
         "  modes: {m: {components: {Kit: {parts: {$merge: [{name: a}], $add: [{}]}}}}}\n"

static const char mistakes[] =
    "- {id: b, extends: [a, aa], components: {Helth: , Look: {image: x/A.png}}}\n"
    "- {id: c, extends: c}\n"
    "- {record: Raegent, id: q}\n"
    "- {id: e, components: {Gold: {roll: {$const: ab}}, Lamp: {fuel: {$const: m}}}}\n"
    "- {id: f, components: {Tame: {into: n}}, modes: {m: {components: {Regrow: }}}}\n"
    "- {patch: f, extends: {$add: a, $remove: b}}\n"
    "- {id: d, components: {Key: , Regrow: , Aim: {at: pte}, Loot: {drops: [{}]}}, children: {pet: "
    "}}\n";

static void a_load_survives_each_allocation_failing(void **state) {
    (void)state;
    shelf files = {0};
    shelf_put_all(&files, EVERYTHING);
    kith_memory_file memory[16];
    for (size_t i = 0; i < files.count; i++) {
        memory[i] = (kith_memory_file){files.files[i].path, files.files[i].text.bytes,
                                       files.files[i].text.length};
    }
    for (size_t nth = 1, failures = 1; failures; nth++) {
        tally counts = {0};
        kith_registry *registry =
            kith_registry_create(&(kith_registry_options){tally_allocator(&counts)});
        tally_fail(&counts, (nth + 1) / 2, nth % 2);
        kith_diagnostics *diagnostics = NULL;
        const kith_status status = kith_load_memory(registry, memory, files.count, &diagnostics);
        failures = counts.failures;
        assert_true(status == KITH_OK || (failures && status == KITH_ERROR_MEMORY));
        assert_int_equal(kith_static_id_count(registry), status == KITH_OK);
        assert_true(status == KITH_OK ? kith_diagnostics_count(diagnostics) == 2
                                      : !diagnostics || kith_diagnostics_error_count(diagnostics));
        kith_diagnostics_destroy(diagnostics);
        kith_registry_destroy(registry);
        assert_int_equal(counts.blocks, 0);
    }
    shelf_release(&files);
}

static void an_update_recovers_from_each_allocation_failing(void **state) {
    (void)state;
    studio game;
    open_studio(&game, EVERYTHING);
    kith_project_keep_occurrences(game.project);
    for (size_t nth = 1, failures = 1; failures; nth++) {
        save(&game, "data/b.yaml", NULL);
        assert_int_equal(update(&game, true), KITH_OK);
        save(&game, "data/b.yaml", mistakes);
        tally_fail(&game.memory, nth, nth % 2);
        const kith_status status = update(&game, true);
        failures = game.memory.failures;
        assert_int_equal(status, failures ? KITH_ERROR_MEMORY : KITH_ERROR_DATA);
        tally_fail(&game.memory, 0, false);
        assert_int_equal(assert_update_equals_cold_load(&game), KITH_ERROR_DATA);
    }
    close_studio(&game);
}

static void threads_change_nothing(void **state) {
    (void)state;
    studio game;
    open_studio(&game, GAME);
    kith_text text = {.allocator = &standard_allocator};
    for (int file = 0; file < 50; file++) {
        char path[32];
        (void)snprintf(path, sizeof path, "data/%d.yaml", file);
        kith_text_truncate(&text, 0);
        kith_text_format(&text, "{id: d%d, components: {$remove: Enemy}}\n#%6000s\n", file, "");
        shelf_put(&game.files, path, text.bytes);
    }
    game.project->options.threads = 4;
    assert_int_equal(assert_update_equals_cold_load(&game), KITH_OK);
    assert_int_equal(kith_diagnostics_count(last.diagnostics), 50);
    kith_text_release(&text);
    close_studio(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        loader_test(an_edit_redoes_only_what_it_reaches),
        loader_test(untouched_heirs_and_users_follow_a_base),
        loader_test(a_constant_reaches_its_users_alone),
        loader_test(an_overlay_stands_in_for_a_file),
        loader_test(every_name_has_its_place),
        loader_test(warnings_follow_edits_elsewhere),
        loader_test(an_emptied_or_missing_file_can_be_held_back),
        loader_test(the_folders_to_watch_lead_to_all_that_was_looked_for),
        loader_test(updates_equal_cold_loads_under_random_edits),
        loader_test(memory_stays_flat),
        loader_test(a_load_survives_each_allocation_failing),
        loader_test(an_update_recovers_from_each_allocation_failing),
        loader_test(threads_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
