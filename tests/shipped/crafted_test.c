/* Files with a good checksum and one lie each, written out from the documented formats. */
#include "exercise.h"
#include "persist/codec/encoder.h"
#include "scene.h"

#include <stdlib.h>

static const kith_allocator standard = {0};

/* The content is given after the table of strings, as words: 12 is a varint, 'text the number of a
 * string, and #0a one byte. */
static kith_buffer craft(kith_format format, const char *words) {
    kith_encoder encoder;
    kith_encoder_init(&encoder, &standard, NULL);
    kith_output content = {.allocator = &standard};
    kith_output strings = {.allocator = &standard};
    /* Words that start with + have sections of their own. */
    if (*words == '+') {
        words++;
    } else {
        kith_put_varint(&content, 0);
    }
    while (*(words += strspn(words, " "))) {
        char word[256] = "";
        const size_t length = strcspn(words, " ");
        memcpy(word, words, length);
        words += length;
        if (word[0] == '\'') {
            kith_encode_string(&encoder, &content, word + 1);
        } else if (word[0] == '#') {
            kith_put_word(&content, strtoull(word + 1, NULL, 16), length / 2);
        } else {
            kith_put_varint(&content, strtoull(word, NULL, 10));
        }
    }
    kith_put_varint(&strings, encoder.strings.keys.count);
    for (size_t i = 0; i < encoder.strings.keys.count; i++) {
        const kith_key *key = &encoder.strings.keys.items[i];
        kith_put_bytes(&strings, key->text, key->length + 1);
    }
    const kith_output *parts[] = {&strings, &content};
    const kith_persist_call call = {.allocator = &standard, .format = format};
    kith_buffer file;
    assert_int_equal(kith_envelope_seal(&call, parts, 2, &file), KITH_OK);
    kith_output_release(&strings);
    kith_output_release(&content);
    kith_encoder_release(&encoder);
    return file;
}

typedef struct lie {
    const char *problem; /* NULL for a sound file, which shows that the others differ in the lie */
    const char *words;
} lie;

static void expect_lie(game *play, kith_format format, lie told) {
    kith_buffer file = craft(format, told.words);
    kith_diagnostics *problems = NULL;
    const kith_status status =
        format == KITH_FORMAT_PACK
            ? kith_pack_load_memory(play->registry, file.bytes, file.size, &problems)
            : scene_restore_memory(play->world, file.bytes, file.size, NULL, &problems);
    if (status != (told.problem ? KITH_ERROR_CORRUPT : KITH_OK)) {
        kith_diagnostics_print(problems, stderr);
        fail_msg("%s: %s", told.words, kith_status_text(status));
    }
    if (told.problem) {
        expect_problem(problems, KITH_SEVERITY_ERROR, "corrupt", told.problem);
    }
    kith_diagnostics_destroy(problems);
    kith_buffer_release(&file);
}

/* The details of a type, of a field before its options, and of a case; a definition's middle. */
#define TYPE " ' 0 0 0 0 "
#define FIELD " ' 0 0 "
#define CASE " ' 0 "
#define PLAIN " ' 0 0 0 "
#define NOTHING " 0 0"

/* A component A with one field of that type and default, and no definitions. */
#define ONE_FIELD(type, value) "1 26 'A 1 'x " type " 1" TYPE FIELD "0 " value NOTHING
#define LIST_FIELD(element, name, rest) "2 26 'A 1 'x 23 21 '" name " " element " 1" TYPE FIELD rest
/* The tag A and the relation R, as static data 0 and 1. */
#define TAGS "2 26 'A 0 27 'R 0 2" TYPE TYPE "2 22 0 23 0 "
#define POINTER(type, value) "1 26 'A 1 'x " type " 1" TYPE FIELD "0 0 1 22 " value " "

static const lie pack_lies[] = {
    {NULL, "0 0" NOTHING},
    {"left over", "0 0 0 0 0"},
    {"larger than what follows", "4000000000"},
    {"more than 64 bits", "#ffffffffffffffff #7fff"},
    {"no known kind", "1 4 'A 0 0" NOTHING},
    {"name is not valid", "1 26 'a/b 0 1" TYPE NOTHING},
    {"not UTF-8", "1 26 'A 0 1 '\xff 0 0 0 0" NOTHING},
    {"do not make a schema", "1 26 'i32 0 1" TYPE NOTHING},
    {"do not make a schema", "1 26 'EntityIdentifier 0 1" TYPE NOTHING},
    {"do not make a schema", "2 26 'A 0 26 'A 0 2" TYPE TYPE NOTHING},
    {"do not make a schema", "1 23 'E 0 1" TYPE NOTHING},
    {"do not make a schema", "1 21 'list<i32> 22 0" NOTHING},
    {"do not make a schema", "1 25 'Stray 0 0" TYPE NOTHING},
    {"do not make a schema", "2 24 'V 2 'a 23 'b 23 25 'V.a 0 1" TYPE CASE CASE TYPE NOTHING},
    {"part of the wrong kind", "1 26 'A 1 'x 22 1" TYPE FIELD "0 0" NOTHING},
    {"part of the wrong kind", "1 24 'V 1 'a 4 1" TYPE CASE NOTHING},
    {"contain themselves", "1 25 'S 1 'x 22 1" TYPE FIELD "0 0" NOTHING},
    {"two parts of one name", "1 23 'E 2 'a 'a 1" TYPE CASE CASE NOTHING},
    {"is none itself", "1 25 'S 0 1 ' 0 0 0 'A" NOTHING},
    {"not a component's list", "1 26 'A 1 'x 4 1" TYPE FIELD "2 0" NOTHING},
    {"bound is no number", "1 26 'A 1 'x 4 1" TYPE FIELD "4 12 'low 0" NOTHING},

    {NULL, ONE_FIELD("6", "255")},
    {"does not fit its type", ONE_FIELD("6", "256")},
    {"does not fit its type", ONE_FIELD("2", "256")},
    {"neither 0 nor 1", ONE_FIELD("1", "2")},
    {"not finite", ONE_FIELD("10", "#7f800000")},
    {"not finite", ONE_FIELD("11", "#7ff8000000000000")},
    {"string is missing", ONE_FIELD("12", "0")},
    {"string's number", ONE_FIELD("12", "99")},
    {"no known kind", ONE_FIELD("20", "8")},
    {"does not fit its type", ONE_FIELD("20", "3 1")},
    {"names no definition", ONE_FIELD("18", "'nobody")},
    {"path is not valid", ONE_FIELD("19", "'a/../b")},
    {"path is not valid", ONE_FIELD("19", "'a//b")},
    {"enum's value", "2 26 'A 1 'x 23 23 'E 1 'a 2" TYPE FIELD "0 1" TYPE CASE NOTHING},
    {"variant's case", "2 26 'A 1 'x 23 24 'V 0 2" TYPE FIELD "0 1" TYPE NOTHING},
    {"not sorted", "2 26 'A 1 'x 23 22 'map<u8> 6 1" TYPE FIELD "0 2 'b 1 'a 1" NOTHING},
    {"larger than what follows", LIST_FIELD("11", "list<f64>", "0 4000000000" NOTHING)},
    {NULL, LIST_FIELD("19", "list<entity>", "2 0" NOTHING)},
    {"beneath a shared list", LIST_FIELD("19", "list<entity>", "0 0" NOTHING)},

    {NULL, TAGS "1 0 'g" PLAIN "1 0 1 1 'c 1 'g/c" PLAIN "0 1 1 '.. 0"},
    {"no component or relation", "0 0 1 4 0 0"},
    {"component twice", TAGS "1 0 'g" PLAIN "2 0 0 0 0"},
    {"component twice",
     "2 26 'A 0 26 'B 0 2" TYPE "' 0 0 0 'A 2 22 0 23 0 1 0 'g" PLAIN "2 0 1 0 0"},
    {"mixed up", TAGS "1 0 'g" PLAIN "1 1 0 0"},
    {"static data's number", TAGS "1 0 'g" PLAIN "1 2 0 0"},
    {"too many components", TAGS "1 0 'g" PLAIN "1025 0 0 0"},
    {"defined twice", TAGS "2 0 'g" PLAIN "0 0 0 0 'g" PLAIN "0 0 0"},
    {"name is not valid", TAGS "1 0 'g/c" PLAIN "0 0 0"},
    {"does not continue", TAGS "1 0 'g" PLAIN "0 0 1 'h/c" PLAIN "0 0 0"},
    {"does not continue", TAGS "1 0 'g" PLAIN "0 0 1 'g/.." PLAIN "0 0 0"},
    {"not sorted", TAGS "1 0 'g" PLAIN "0 2 1 '. 1 '. 0"},
    {"leads nowhere", TAGS "1 0 'g" PLAIN "0 1 1 '.. 0"},
    {"leads nowhere", TAGS "1 0 'g" PLAIN "0 1 1 'c 0"},
    {"leads nowhere", TAGS "1 0 'g" PLAIN "0 0 1 'g/c" PLAIN "0 2 1 '. 1 '../c 0"},
    {"leads nowhere", POINTER("19", "'c") "1 0 'g" PLAIN "1 0 0 0"},
    {NULL, POINTER("19", "'c") "1 1 'g" PLAIN "1 0 0 0"},
    {"names no definition", POINTER("18", "'g") "1 1 'g" PLAIN "1 0 0 0"},
    {"ancestry", TAGS "1 0 'g ' 0 1 'h 1 'h 0 0 0"},
    {"ancestry", TAGS "2 0 'g ' 0 1 'h 1 'h 0 0 0 0 'h ' 0 1 'g 1 'g 0 0 0"},
};

/* The component Label with its one field; then no definitions, and a group that has it. */
#define LABEL "1 26 'Label 1 'number 8 0 1 22 0 0 0 "
#define LABELLED LABEL "1 0 0 1 0 1 0 "
#define UID " #0000000000000001 #0000000000000002 "
#define GUARDS "1 26 'Guards 0 0 1 22 1 0 0 1 0 0 0 1 0 0 0 "
#define JOURNAL "1 26 'Journal 0 0 1 22 0 1 0 1 0 0 1 0 1 0 1 0 0 0 "

static const lie save_lies[] = {
    {NULL, LABELLED "1 0 0 0 1 7 0 0"},
    {"left over", LABELLED "1 0 0 0 1 7 0 0 0"},
    {"unknown options", "0 4 0 0 0 0 0"},
    {"larger than what follows", "0 0 0 0 1 0 0 0 1000000000"},
    {"does not fit it", "0 0 1 4 0 0 0 0 0 0"},
    {"component twice", LABEL "1 0 0 2 0 1 0 0 1 0 0 0"},
    {"definition that its entity lacks", LABEL "1 0 0 1 0 0 0 0 0"},
    {"group's number", LABELLED "1 1 0 0 0 0"},
    {"parent does not come before", LABELLED "1 0 2 0 0 0"},
    {"name is not valid", LABELLED "1 0 0 1 0 0"},
    {"name is not valid", "1 26 'Label 1 'a/b 8 0 1 22 0 0 0 1 0 0 0 1 0 0 3 0"},
    {"field's number", LABELLED "1 0 0 0 3 7 0 0"},
    {"out of order", LABELLED "1 0 0 0 1 7 1 7 0 0"},
    {"UID is null", "0 0 0 0 1 0 1 0 1 0 0 0 #0000000000000000 #0000000000000000 0"},
    {"same UID", "0 0 0 0 1 0 1 0 2 0 0 0" UID "0 0 0" UID "0"},
    {NULL, "+1 'abstract 0 " LABELLED "1 0 0 0 1 7 0 0"},
    {"section comes twice", "+2 'abstract 0 'abstract 0 " LABELLED "0 0"},
    {"about nothing", "+1 'abstract 1 0 " LABELLED "0 0"},
    {"is no child", "+1 'fallbacks 3 0 0 0 " LABELLED "0 0"},
    {NULL, "+1 'outside 17 0" UID LABELLED "1 0 3 0 0 0"},
    {"entity's number", "+1 'outside 17 0" UID LABELLED "1 0 4 0 0 0"},
    {"out of order", "+1 'outside 34 1" UID "0" UID LABELLED "0 0"},
    {"UID is null", "+1 'outside 17 0 #0000000000000000 #0000000000000000 " LABELLED "0 0"},
    {"out of order", "+1 'mods 2 1 'm " LABELLED "0 0"},
    {"about nothing", "+1 'disabled 1 1 " LABELLED "1 0 0 0 0 0"},
    {NULL, "+1 'lost 2 0 'a/b " LABELLED "1 0 0 0 0 0"},
    {"path is not valid", "+1 'lost 2 0 'a/.. " LABELLED "1 0 0 0 0 0"},
    {NULL, "+1 'marks 3 0 0 0 " LABELLED "1 0 0 0 0 0"},
    {"field's number", "+1 'marks 3 0 0 1 " LABELLED "1 0 0 0 0 0"},
    {"entity's number", "+1 'marks 4 0 0 1 0 " GUARDS "0"},
    {"draw is zero", "+1 'draws 11 0 0 0 #0000000000000000 " LABELLED "1 0 0 0 0 0"},
    {"comes twice", "+1 'changes 8 0 1 0 0 0 1 0 0 " LABELLED "0 0"},
    {"comes twice", "+1 'modes 6 0 1 'a 0 1 'a 0 0 0 1 'rock 0 0 0 0 0 0"},
    {NULL, GUARDS "1 0 0 2 0"},
    {"entity's number", GUARDS "1 0 0 3 0"},
    {"pair is not valid", GUARDS "1 0 0 0 0"},

    {NULL, JOURNAL "2 21 1 #41 19 0 0"},
    {"no known kind", JOURNAL "2 2 1 19 0 0"},
    {"larger than what follows", JOURNAL "2 21 4000000000 19 0 0"},
    {"nested too deep", "2 26 'Label 1 'x 23 25 'S 1 'x 23 0 1 22 0 0 0 1 0 0 1 0 1 0 1 0 0 0 1 0"},
};

static void packs_that_lie_are_refused(void **state) {
    (void)state;
    for (size_t i = 0; i < KITH_COUNT(pack_lies); i++) {
        game bare = {.registry = kith_registry_create(NULL)};
        expect_lie(&bare, KITH_FORMAT_PACK, pack_lies[i]);
        game_close(&bare);
    }
}

static void saves_that_lie_are_refused(void **state) {
    (void)state;
    game play;
    scene_open(&play, NULL);
    for (size_t i = 0; i < KITH_COUNT(save_lies); i++) {
        assert_true(game_start(&play, 1));
        expect_lie(&play, KITH_FORMAT_SAVE, save_lies[i]);
        assert_int_equal(kith_world_measure(play.world).entities, save_lies[i].problem ? 0 : 1);
    }
    scene_close(&play, NULL);
}

static void expect_text(const char *problem, kith_text *words) {
    game bare = {.registry = kith_registry_create(NULL)};
    expect_lie(&bare, KITH_FORMAT_PACK, (lie){problem, words->bytes});
    game_close(&bare);
    kith_text_release(words);
}

static void depth_is_limited(void **state) {
    (void)state;
    for (size_t excess = 0; excess <= 1; excess++) {
        kith_text words = {.allocator = &standard};
        kith_text_add(&words, "1 26 'A 1 'x 20 1" TYPE FIELD "0");
        for (size_t i = 0; i < KITH_MAX_ENCODED_DEPTH + excess; i++) {
            kith_text_add(&words, " 6 1");
        }
        kith_text_add(&words, " 0" NOTHING);
        expect_text(excess ? "nested too deep" : NULL, &words);

        char id[2 * KITH_MAX_DEPTH + 4] = "g";
        kith_text_add(&words, "0 0 0 1 0");
        for (size_t i = 0; i <= KITH_MAX_DEPTH + excess; i++) {
            kith_text_format(&words, " '%s" PLAIN "0 0 %d", id, i < KITH_MAX_DEPTH + excess);
            memcpy(id + 2 * i + 1, "/c", i < KITH_MAX_DEPTH + excess ? 3 : 0);
        }
        expect_text(excess ? "tree is too deep" : NULL, &words);
    }
}

static void a_struct_that_doubles_at_each_level_is_refused(void **state) {
    (void)state;
    kith_text words = {.allocator = &standard};
    kith_text_add(&words, "40 25 'S10 1 'x 11");
    for (int i = 1; i < 40; i++) {
        kith_text_format(&words, " 25 'S%d 2 'x %d 'y %d", 10 + i, 21 + i, 21 + i);
    }
    kith_text_add(&words, " 40");
    expect_text("larger than 64 KiB", &words);
}

static void an_unknown_section_is_refused_by_name(void **state) {
    (void)state;
    game bare = {.registry = kith_registry_create(NULL)};
    kith_diagnostics *problems = NULL;
    kith_buffer file = craft(KITH_FORMAT_PACK, "+1 'weather 1 0 0 0" NOTHING);
    assert_int_equal(kith_pack_load_memory(bare.registry, file.bytes, file.size, &problems),
                     KITH_ERROR_VERSION);
    expect_problem(problems, KITH_SEVERITY_ERROR, "version", "'weather'");
    kith_diagnostics_destroy(problems);
    kith_buffer_release(&file);
    game_close(&bare);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unknown_section_is_refused_by_name),
        cmocka_unit_test(packs_that_lie_are_refused),
        cmocka_unit_test(saves_that_lie_are_refused),
        cmocka_unit_test(depth_is_limited),
        cmocka_unit_test(a_struct_that_doubles_at_each_level_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
