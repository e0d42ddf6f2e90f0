/* Projects written as one text, and what they load to. */
#ifndef KITH_TESTS_LOADER_FIXTURE_H
#define KITH_TESTS_LOADER_FIXTURE_H

#include "base/text/text.h"
#include "support/test.h"

#include <kith/loader.h>

/* Types for tests that are about definitions. */
#define GAME                                                                                       \
    "--- schemas/game.yaml\n"                                                                      \
    "- {component: Health, fields: {max: {type: i32, default: 10, min: 1}, regen: f32}}\n"         \
    "- {component: Enemy}\n"                                                                       \
    "- {component: Regrow, requires: [Health]}\n"                                                  \
    "- {component: Ghost, conflicts: [Health]}\n"                                                  \
    "- {component: Tags, fields: {all: list<string>}}\n"                                           \
    "- {component: Resist, fields: {by: map<f32>}}\n"                                              \
    "- {component: Look, fields: {at: vec2, image: asset}}\n"                                      \
    "- {component: Loot, fields: {drops: list<Drop>}}\n"                                           \
    "- {component: Shop, fields: {stock: map<Drop>}}\n"                                            \
    "- {component: Key, fields: {door: {type: string, required: true}}}\n"                         \
    "- {component: Aim, fields: {at: entity}}\n"                                                   \
    "- {component: Squad, fields: {all: {type: list<entity>, owned: true}}}\n"                     \
    "- {component: Summon, fields: {what: {type: definition, has: [Health]}}}\n"                   \
    "- {component: Use, fields: {effect: Effect}}\n"                                               \
    "- {relation: Wields, fields: {grip: {type: u8, default: 1}}}\n"                               \
    "- {variant: Effect, cases: {Heal: {by: {type: i32, default: 5}}, Stun: , All: {of: "          \
    "list<Effect>}}}\n"                                                                            \
    "- struct: Drop\n"                                                                             \
    "  fields: {item: {type: definition, required: true}, odds: {type: f32, default: 1, max: "     \
    "1}}\n"

/* More of them: records, and the field types that go with them. */
#define CRAFT                                                                                      \
    "--- schemas/craft.yaml\n"                                                                     \
    "- {record: Reagent, fields: {boils: {type: f32, default: 100}, decays: Reagent}}\n"           \
    "- {record: Job, default: idle, fields: {pay: {type: i32, required: true}}}\n"                 \
    "- {enum: Element, values: [fire, {name: ice, formerly: frost}]}\n"                            \
    "- {struct: Glow, fields: {radius: {type: f32, default: 2}, flicker: bool}}\n"                 \
    "- {struct: Part, fields: {name: string, odds: {type: f32, default: 1, max: 1}}}\n"            \
    "- {component: Flask, fields: {holds: 'map<Reagent, f32>', smell: Reagent}}\n"                 \
    "- {component: Ward, fields: {by: 'map<Element, f32>'}}\n"                                     \
    "- {component: Gold, fields: {roll: {type: range<i32>, min: 0}}}\n"                            \
    "- {component: Lamp, fields: {fuel: optional<i32>, glow: optional<Glow>}}\n"                   \
    "- {component: Kit, fields: {parts: {type: list<Part>, key: name}}}\n"                         \
    "- {component: Marks, fields: {all: {type: list<string>, unique: true}}}\n"                    \
    "- {component: Tame, fields: {into: mode}}\n"                                                  \
    "- {component: Fang, fields: {effect: {type: definition, abstract: true}}}\n"                  \
    "- component: Mana\n"                                                                          \
    "  fields: {roll: range<u8>, max: {type: u8, from: roll}, now: {type: u8, from: max},\n"       \
    "           wait: {type: f32, state: true, default: 1}}\n"                                     \
    "--- data/jobs.yaml\n"                                                                         \
    "{record: Job, id: idle, fields: {pay: 0}}\n"

#define DATA "--- data/a.yaml\n"

extern const kith_allocator standard_allocator;

/* Files that the loader reads through callbacks, and that a test may change. */
typedef struct shelf {
    struct shelf_file {
        char path[48];
        kith_text text;
        bool unreadable;
    } files[64];
    size_t count;
    size_t reads;
} shelf;

/* Adds or replaces a file; NULL deletes it. */
void shelf_put(shelf *files, const char *path, const char *text);

/* Puts each file of a text in which a line "--- path" starts one. */
void shelf_put_all(shelf *files, const char *project);
kith_load_options shelf_options(shelf *files);
void shelf_release(shelf *files);

/* What the last `load` left. */
typedef struct outcome {
    kith_registry *registry;
    kith_diagnostics *diagnostics;
    kith_text text;
} outcome;

extern outcome last;

/* Loads a project in which "@code@" marks each place where a diagnostic is expected, and checks
 * that there are those and no others. */
void load(const char *project);

/* Of the last load: a definition, as "Health{max: 1} Wields(gun){} gun:[...]". */
const char *shown(const char *id);

/* The same for a record, and for a definition after entering modes, given with spaces between. */
const char *shown_record(const char *type, const char *id);
const char *shown_in(const char *id, const char *modes);

/* Of the last load: its diagnostics with their hints and notes, a line each. */
const char *said(void);

void add_diagnostics(kith_text *text, const kith_diagnostics *diagnostics);
void add_registry(kith_text *text, const kith_registry *registry);

int forget_last(void **state);

#define loader_test(test) cmocka_unit_test_teardown(test, forget_last)

#endif
