/* Where values came from. */
#include "fixture.h"

#include "base/diagnostics/diagnostics.h"
#include "loader/origins/explain.h"
#include "support/tally.h"

static const char project_text[] =
    GAME "--- kith.yaml\nmods: [hard]\n" DATA
         "- {id: base, components: {Health: {max: 20}, Resist: {by: {ice: 1, fire: 2}}}}\n"
         "- {id: knife, components: {Health: {regen: 1}}}\n"
         "- id: orc\n"
         "  extends: base\n"
         "  components: {Health: {max: {$add: 1}}, Resist: {by: {$remove: ice}}}\n"
         "  children: {arm: {extends: knife}}\n"
         "  relations: {Wields: {arm: {grip: 2}}}\n"
         "- id: chief\n"
         "  extends: orc\n"
         "  components: {Health: {$replace: {}}, Resist: {by: {ice: 3}}, Summon: {what: knife}}\n"
         "  children: {arm: {components: {Health: {regen: null}}}}\n"
         "--- hard/data/a.yaml\n"
         "{patch: base, components: {Health: {max: {$mul: 2}}}}\n"
         "--- hard/data/b.yaml\n"
         "- {id: tonic, formerly: orc/flask, components: {Use: {effect: Heal}}}\n"
         "- {patch: tonic, components: {Use: {effect: {$merge: {Heal: {by: {$mul: 2}}}}}}}\n";

typedef struct loaded {
    shelf files;
    tally memory;
    kith_project *project;
} loaded;

static void open_project(loaded *self) {
    *self = (loaded){0};
    (void)forget_last(NULL);
    shelf_put_all(&self->files, project_text);
    shelf_put(&self->files, "data/z.yaml", "");
    const kith_load_options options = shelf_options(&self->files);
    last.registry = kith_registry_create(&(kith_registry_options){tally_allocator(&self->memory)});
    last.diagnostics = kith_diagnostics_create(&standard_allocator);
    self->project = kith_project_create(last.registry, &options);
    assert_int_equal(kith_project_load(self->project, last.diagnostics), KITH_OK);
}

static void close_project(loaded *self) {
    kith_project_destroy(self->project);
    shelf_release(&self->files);
    (void)forget_last(NULL);
    assert_int_equal(self->memory.blocks, 0);
}

static void add_origin(const kith_origin *origin) {
    kith_text_format(&last.text, " %s%s%s:%u", origin->definition ? origin->definition : "schema",
                     origin->patch ? "+" : "", origin->mod ? origin->mod : "",
                     (unsigned)origin->place.line);
}

static void add_history(const kith_history *history, void *context) {
    static const char *const kinds[] = {"default", "set", "operator", "reset", "remove"};
    (void)context;
    kith_text_format(&last.text, "%s%s.%s", history->type->name,
                     history->target ? history->target : "", history->path);
    for (size_t i = 0; i < history->step_count; i++) {
        const kith_history_step *step = &history->steps[i];
        char value[64] = "";
        if (step->value.type) {
            (void)kith_value_format(last.registry, step->value, value, sizeof value);
        }
        kith_text_format(&last.text, ", %s %s", kinds[step->kind], value);
        add_origin(&step->origin);
    }
    kith_text_add_char(&last.text, '\n');
}

static kith_status explain(loaded *self, const char *id) {
    kith_text_truncate(&last.text, 0);
    return kith_explain(self->project, kith_static_id_find(last.registry, id), add_history, NULL);
}

static void each_value_has_its_history(void **state) {
    (void)state;
    loaded game;
    open_project(&game);
    assert_int_equal(explain(&game, "chief"), KITH_OK);
    assert_contains(last.text.bytes,
                    "Health., set  base:1, set  base+hard:1, set  orc:5, reset  chief:10\n"
                    "Health.max, default 10 schema:1, set 20 base:1, operator 40 "
                    "base+hard:1, operator 41 orc:5, reset 10 chief:10\n");
    assert_contains(
        last.text.bytes,
        "Resist.by.fire, default 0 schema:6, set 2 base:1\n"
        "Resist.by.ice, default 0 schema:6, set 1 base:1, remove  orc:5, set 3 chief:10\n");
    assert_contains(last.text.bytes, "Wieldsarm.grip, default 1 schema:15, set 2 orc:7\n");
    assert_int_equal(explain(&game, "chief/arm"), KITH_OK);
    assert_contains(last.text.bytes,
                    "Health.regen, default 0 schema:1, set 1 knife:2, reset 0 chief:11\n");
    assert_int_equal(explain(&game, "tonic"), KITH_OK);
    assert_contains(last.text.bytes, "set {\"Heal\": {\"by\": 5}} tonichard:1, operator {\"Heal\": "
                                     "{\"by\": 10}} tonic+hard:2\n");
    assert_int_equal(explain(&game, "chief/leg"), KITH_ERROR_UNKNOWN);
    close_project(&game);
}

static void add_mention(kith_mention_kind kind, const kith_origin *origin, void *context) {
    static const char *const kinds[] = {"extends", "child", "refers", "patches"};
    (void)context;
    kith_text_format(&last.text, "[%s]", kinds[kind]);
    add_origin(origin);
}

static void declarations_and_mentions_are_found(void **state) {
    (void)state;
    loaded game;
    open_project(&game);
    static const char *const ids[] = {"base", "knife", "chief/arm"};
    for (size_t i = 0; i < KITH_COUNT(ids); i++) {
        const kith_static_id id = kith_static_id_find(last.registry, ids[i]);
        kith_origin origin;
        assert_int_equal(kith_explain_declaration(game.project, id, &origin), KITH_OK);
        add_origin(&origin);
        assert_int_equal(kith_explain_mentions(game.project, id, add_mention, NULL), KITH_OK);
    }
    assert_string_equal(last.text.bytes, " base:1[extends] orc:4[patches] base+hard:1"
                                         " knife:2[child] orc:6[refers] chief:10 orc:6");
    assert_true(kith_project_has_file(game.project, "data/z.yaml"));
    assert_true(kith_project_has_file(game.project, "kith.yaml"));
    assert_false(kith_project_has_file(game.project, "hard/kith.yaml"));
    close_project(&game);
}

static void explaining_survives_each_allocation_failing(void **state) {
    (void)state;
    for (size_t nth = 1, failures = 1; failures; nth++) {
        loaded game;
        open_project(&game);
        tally_fail(&game.memory, nth, false);
        const kith_status status = explain(&game, "chief");
        failures = game.memory.failures;
        assert_int_equal(status, failures ? KITH_ERROR_MEMORY : KITH_OK);
        close_project(&game);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        loader_test(each_value_has_its_history),
        loader_test(declarations_and_mentions_are_found),
        loader_test(explaining_survives_each_allocation_failing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
