/* Manifests, folders, assets, and where the files come from. */
#include "fixture.h"

static void only_data_files_are_read(void **state) {
    (void)state;
    load("--- data/a.YML\n{id: a, $schema: x}\n---\n- id: b\n-\n"
         "--- data/deep/er/c.Jsonc\n\xef\xbb\xbf[{\"id\": \"c\"}, /* more */]\n"
         "--- data/empty.json\n// nothing\n--- schemas/new.json\n{\"$schema\": \"x\"}\n"
         "--- data/.#a.yaml\n{{\n--- data/.git/a.yaml\n{{\n--- data/a.yaml~\n{{\n"
         "--- data/#a.yaml\n{{\n--- data/a.yaml.orig\n{{\n--- data/__MACOSX/a.yaml\n{{\n"
         "--- elsewhere/a.yaml\n{{\n");
    assert_int_equal(kith_static_id_count(last.registry), 3);
}

static void the_manifest_names_the_folders(void **state) {
    (void)state;
    load("--- kith.yaml\n$schema: x\nschemas: .\\types\\\ndata: [., more/, ./more]\nmods:\n# - a\n"
         "--- types/a.yaml\ncomponent: Tag\n"
         "--- a.yaml\nid: a\n"
         "--- more/b.yaml\n{id: b, components: {Tag: }}\n");
    assert_int_equal(kith_static_id_count(last.registry), 2);
    load("--- kith.yaml\n---\n---\n<<: {data: &all [d\u00e9]}\n\t\nassets: *all\n"
         "--- d\u00e9/a.yaml\nid: @bad-name@$read\n");
    load("--- kith.yaml\n# nothing yet\n");
}

static void a_faulty_manifest_is_reported_with_places(void **state) {
    (void)state;
    load("--- kith.yaml\n@unknown-key@schema: [types]\nassets: @wrong-type@{a: b}\n"
         "data: [data, @file@gone]\n" DATA
         "{id: a, extends: elsewhere, components: {Tag: }, @unknown-key@docs: x}\n");
    assert_contains(said(), "did you mean 'schemas'?");
    load("--- kith.yaml\nmods: [m, @conflict@./m, @conflict@., @file@gone]\n--- m/data/a.yaml\n");
    load("--- kith.yaml\nschemas: [@conflict@data]\n" DATA);
    load("--- kith.yaml\n@wrong-type@[data]\n" DATA);
    load("--- kith.yaml\ndata: [data]\n@duplicate-key@data: [more]\n" DATA);
}

static void assets_are_checked_with_their_letter_case(void **state) {
    (void)state;
    load(GAME DATA "{id: a, components: {Look: {image: unchecked.png}}}\n");
    load(GAME "--- kith.yaml\nassets: art\nmods: [m]\n--- m/kith.yaml\nassets: art\n"
              "--- art/Orcs/chief.png\n--- m/art/extra.png\n" DATA
              "- {id: a, components: {Look: {image: ./Orcs/chief.png}}}\n"
              "- {id: b, components: {Look: {image: extra.png}}}\n"
              "- {id: c, components: {Look: {image: ''}}}\n"
              "- {id: d, components: {Look: {image: @unknown-asset@orcs/Chief.PNG}}}\n"
              "- {id: e, components: {Look: {image: @unknown-asset@extar.png}}}\n"
              "- {id: f, components: {Look: {image: @unknown-asset@../kith.yaml}}}\n"
              "- {id: g, components: {Look: {image: @unknown-asset@Orcs\\chief.png}}}\n");
    assert_contains(said(), "did you mean 'Orcs/chief.png'? Letter case counts");
    assert_contains(said(), "did you mean 'extra.png'?");
    assert_contains(said(), "separate folders with '/'");
    load(GAME "--- kith.yaml\nassets: @file@art\n" DATA
              "{id: a, components: {Look: {image: a.png}}}\n");
}

static kith_status load_with(const kith_load_options *options) {
    (void)forget_last(NULL);
    last.registry = kith_registry_create(NULL);
    return kith_load_with(last.registry, options, &last.diagnostics);
}

static void the_games_callbacks_serve_the_files(void **state) {
    (void)state;
    shelf files = {0};
    shelf_put_all(&files, "--- game/data/x/a.yaml\nid: a\n--- game/data/x/b.yaml\nid: b\n");
    kith_load_options options = shelf_options(&files);
    options.folder = "game";
    assert_int_equal(load_with(&options), KITH_OK);
    assert_int_equal(kith_static_id_count(last.registry), 2);
    files.files[1].unreadable = true;
    assert_int_equal(load_with(&options), KITH_ERROR_DATA);
    assert_contains(said(), "data/x/b.yaml:0:0 error file: cannot read this file");
    assert_string_equal(kith_diagnostics_at(last.diagnostics, 0)->place.path, "game/data/x/b.yaml");
    shelf_put_all(&files, "--- typo/kith.yaml\ndata: Things\n--- typo/things/a.yaml\n"
                          "--- ending/kith.yml\ndata: things\n");
    options.folder = "typo";
    assert_int_equal(load_with(&options), KITH_ERROR_DATA);
    assert_contains(said(), "the folder 'Things' does not exist | did you mean 'things'?");
    options.folder = "ending";
    assert_int_equal(load_with(&options), KITH_ERROR_DATA);
    assert_contains(said(), "kith.yml:0:0 error file: the manifest must be named kith.yaml");
    options.folder = "other";
    assert_int_equal(load_with(&options), KITH_ERROR_FILE);
    assert_contains(said(), "there is no project in 'other'");
    options.files.read = NULL;
    assert_int_equal(load_with(&options), KITH_ERROR_ARGUMENT);
    shelf_release(&files);
}

static void misuse_is_refused(void **state) {
    (void)state;
    load(DATA "id: a\n");
    const kith_memory_file twice[] = {{"data/a.yaml", "", 0}, {"./data/a.yaml", "", 0}};
    const kith_memory_file nameless = {NULL, "", 0};
    assert_int_equal(kith_load(NULL, ".", NULL), KITH_ERROR_ARGUMENT);
    assert_int_equal(kith_load(last.registry, NULL, NULL), KITH_ERROR_ARGUMENT);
    assert_int_equal(kith_load_memory(last.registry, NULL, 1, NULL), KITH_ERROR_ARGUMENT);
    assert_int_equal(kith_load_memory(last.registry, twice, 2, NULL), KITH_ERROR_ARGUMENT);
    assert_int_equal(kith_load_memory(last.registry, &nameless, 1, NULL), KITH_ERROR_ARGUMENT);
    assert_int_equal(kith_load_memory(last.registry, NULL, 0, NULL), KITH_ERROR_FILE);
    assert_int_equal(kith_static_id_count(last.registry), 1);
}

static void a_second_load_replaces_the_first_or_changes_nothing(void **state) {
    (void)state;
    load(DATA "id: a\n");
    const kith_memory_file bad = {"data/b.yaml", "[id: b, id: b]", 14};
    const kith_memory_file good = {"data/b.yaml", "id: b", 5};
    assert_int_equal(kith_load_memory(last.registry, &bad, 1, NULL), KITH_ERROR_DATA);
    assert_true(kith_static_id_is_null(kith_static_id_find(last.registry, "b")));
    assert_int_equal(kith_load_memory(last.registry, &good, 1, NULL), KITH_OK);
    assert_true(kith_static_id_is_null(kith_static_id_find(last.registry, "a")));
    assert_int_equal(kith_static_id_count(last.registry), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        loader_test(only_data_files_are_read),
        loader_test(the_manifest_names_the_folders),
        loader_test(a_faulty_manifest_is_reported_with_places),
        loader_test(assets_are_checked_with_their_letter_case),
        loader_test(the_games_callbacks_serve_the_files),
        loader_test(misuse_is_refused),
        loader_test(a_second_load_replaces_the_first_or_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
