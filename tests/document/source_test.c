/* Encodings, line ends and places. */
#include "base/text/utf8.h"
#include "outline.h"

static const char sample[] = "{\"épée\":\n  [\"😀\",\n\n \"剣\", \"x\"]}\n";

typedef struct form {
    size_t unit;
    bool big_endian, mark;
    const char *line_end;
} form;

static void add_unit(kith_text *out, form saved, uint32_t unit) {
    for (size_t i = 0; i < saved.unit; i++) {
        kith_text_add_char(out, (char)(unit >> 8 * (saved.big_endian ? saved.unit - 1 - i : i)));
    }
}

static void add_encoded(kith_text *out, form saved, uint32_t code_point) {
    char bytes[4];
    if (saved.unit == 1) {
        kith_text_add_bytes(out, bytes, kith_utf8_encode(code_point, bytes));
    } else if (saved.unit == 2 && code_point > 0xffff) {
        add_unit(out, saved, 0xd800 + ((code_point - 0x10000) >> 10));
        add_unit(out, saved, 0xdc00 + (code_point & 0x3ff));
    } else {
        add_unit(out, saved, code_point);
    }
}

static parsed parse_saved(kith_syntax syntax, form saved) {
    kith_text out = {.allocator = &system_allocator};
    if (saved.mark) {
        add_encoded(&out, saved, 0xfeff);
    }
    for (const char *at = sample; *at;) {
        uint32_t code_point = 0;
        at += kith_utf8_decode(at, strlen(at), &code_point);
        for (const char *end = saved.line_end; code_point == '\n' && *end; end++) {
            add_encoded(&out, saved, (uint32_t)*end);
        }
        if (code_point != '\n') {
            add_encoded(&out, saved, code_point);
        }
    }
    const parsed result = parse_with(&system_allocator, syntax, out.bytes, out.length);
    kith_text_release(&out);
    return result;
}

static void every_way_to_save_gives_the_same_tree_and_places(void **state) {
    (void)state;
    static const form forms[] = {{1, false, false, "\n"}, {1, false, true, "\r\n"},
                                 {1, false, false, "\r"}, {2, false, true, "\r\n"},
                                 {2, true, true, "\r"},   {4, false, true, "\n"},
                                 {4, true, true, "\r\n"}};
    for (size_t i = 0; i < 2 * KITH_COUNT(forms); i++) {
        parsed result = parse_saved(i % 2 ? KITH_SYNTAX_YAML : KITH_SYNTAX_JSON, forms[i / 2]);
        assert_int_equal(result.status, KITH_OK);
        assert_string_equal(result.document.source, sample);
        const kith_node *list = kith_node_find(result.document.roots, "épée");
        assert_string_equal(list->children[0].text, "😀");
        kith_source_line source_line;
        const kith_place place =
            kith_document_place(&result.document, &list->children[2], &source_line);
        assert_true(place.line == 4 && place.column == 7 && place.length == 3);
        assert_string_equal(place.text, " \"剣\", \"x\"]}");
        assert_string_equal(place.path, "game/a");
        assert_int_equal(kith_document_place(&result.document, list, NULL).length, 5);
        parsed_release(&result);
    }
}

static void utf16_without_a_mark_is_named(void **state) {
    (void)state;
    for (int big_endian = 0; big_endian < 2; big_endian++) {
        parsed result = parse_saved(KITH_SYNTAX_YAML, (form){2, big_endian, false, "\r\n"});
        assert_int_equal(result.status, KITH_ERROR_DATA);
        assert_first_error(&result, "1:1: encoding: the file looks like UTF-16", "as UTF-8");
        assert_string_equal(result.document.source, sample);
        parsed_release(&result);
    }
}

static void a_faulty_encoding_is_named_and_the_text_kept(void **state) {
    (void)state;
    static const struct {
        const char *bytes;
        size_t size;
        const char *start, *source;
    } cases[] = {
        {"a:\r\n \xe9p\xe9z", 9, "2:2: encoding: the byte 0xE9 is not valid UTF-8", "a:\n épéz"},
        {"name: x\0y", 9, "1:8: encoding: the file has a NUL", "name: x\xef\xbf\xbdy"},
        {"\xff\xfex\0\x00\xd8y\0", 8, "1:2: encoding: the file is not valid UTF-16",
         "x\xef\xbf\xbdy"},
        {"\xff\xfex\0y", 5, "1:2: encoding: the file is not valid UTF-16", "x\xef\xbf\xbd"}};
    for (size_t i = 0; i < KITH_COUNT(cases); i++) {
        parsed result =
            parse_with(&system_allocator, KITH_SYNTAX_YAML, cases[i].bytes, cases[i].size);
        assert_int_equal(result.status, KITH_ERROR_DATA);
        assert_first_error(&result, cases[i].start, "save the file as UTF-8");
        assert_string_equal(result.document.source, cases[i].source);
        parsed_release(&result);
    }
}

/* Lines from empty to far longer than a source line, asked for in no order. */
static void places_agree_with_plain_counting(void **state) {
    (void)state;
    static const char *const pieces[] = {"a", " ", "é", "剣", "😀"};
    kith_text text = {.allocator = &system_allocator};
    static struct {
        size_t offset;
        uint32_t line, column;
    } marks[6000];
    uint64_t seed = 4;
    for (uint32_t i = 0, line = 1, column = 1; i < KITH_COUNT(marks); i++, column++) {
        marks[i].offset = text.length;
        marks[i].line = line;
        marks[i].column = column;
        const bool ends = random_below(&seed, 150) == 0;
        kith_text_add(&text, ends ? "\n" : pieces[random_below(&seed, KITH_COUNT(pieces))]);
        line += ends;
        column *= !ends;
    }
    parsed result = parse(KITH_SYNTAX_JSON, text.bytes);
    for (size_t round = 0; round < 3000; round++) {
        const size_t i = random_below(&seed, KITH_COUNT(marks));
        kith_source_line source_line;
        const kith_place place =
            kith_document_place_at(&result.document, marks[i].offset, 0, &source_line);
        assert_true(place.line == marks[i].line && place.column == marks[i].column);
        const char *start = text.bytes + marks[i - (place.column - place.text_from)].offset;
        const size_t size = strlen(place.text);
        assert_int_equal(strncmp(place.text, start, size), 0);
        assert_true(kith_utf8_count(place.text, size) == KITH_SOURCE_LINE_COLUMNS ||
                    (place.text_from == 1 && size == strcspn(start, "\n")));
    }
    parsed_release(&result);
    kith_text_release(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_to_save_gives_the_same_tree_and_places),
        cmocka_unit_test(utf16_without_a_mark_is_named),
        cmocka_unit_test(a_faulty_encoding_is_named_and_the_text_kept),
        cmocka_unit_test(places_agree_with_plain_counting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
