#include "identifiers.h"

#include "reserved.h"

#include "base/text/utf8.h"

enum {
    FIRST_ACCENTED = 0xc0,
    FIRST_COMBINING = 0x300,
    LAST_COMBINING = 0x36f
};

/* The letters of U+00C0 to U+017F without their accents; '.' where there is no single one. */
static const char plain_letters[] =
    "AAAAAA.CEEEEIIIIDNOOOOO.OUUUUY..aaaaaa.ceeeeiiiidnooooo.ouuuuy.y"
    "AaAaAaCcCcCcCcDdDdEeEeEeEeEeGgGgGgGgHhHhIiIiIiIiIi..JjKkkLlLlLlL"
    "lLlNnNnNnnNnOoOoOo..RrRrRrSsSsSsSsTtTtTtUuUuUuUuUuUuWwYyYZzZzZzs";

static bool is_digit(uint32_t point) {
    return point >= '0' && point <= '9';
}

static bool is_lower(uint32_t point) {
    return point >= 'a' && point <= 'z';
}

/* Never first and never twice: both are the compiler's. */
static void add_underscore(kith_text *text) {
    const char *so_far = kith_text_string(text);
    if (*so_far && so_far[strlen(so_far) - 1] != '_') {
        kith_text_add_char(text, '_');
    }
}

static void add_code_point(kith_text *text, uint32_t point) {
    const uint32_t accented = point - FIRST_ACCENTED;
    if (is_digit(point) || is_lower(point) || (point >= 'A' && point <= 'Z')) {
        kith_text_add_char(text, (char)point);
    } else if (point < FIRST_ACCENTED) {
        add_underscore(text);
    } else if (accented < sizeof(plain_letters) - 1 && plain_letters[accented] != '.') {
        kith_text_add_char(text, plain_letters[accented]);
    } else if (point == 0xdf) {
        kith_text_add(text, "ss");
    } else if (point < FIRST_COMBINING || point > LAST_COMBINING) {
        kith_text_format(text, "u%04x", (unsigned)point);
    }
}

static void add_name(kith_text *text, const char *name) {
    for (size_t left = strlen(name); left;) {
        uint32_t point = '_';
        size_t size = kith_utf8_decode(name, left, &point);
        size = size ? size : 1;
        add_code_point(text, point);
        name += size;
        left -= size;
    }
}

static void spell(kith_text *text, const kith_gen_request *request) {
    kith_text_truncate(text, 0);
    add_name(text, request->before);
    add_name(text, request->name);
    if (text->length == 0 || is_digit((unsigned char)*kith_text_string(text))) {
        kith_text_truncate(text, 0);
        kith_text_add_char(text, 'n');
        add_name(text, request->name);
    }
    if (request->capital && !text->failed && is_lower((unsigned char)text->bytes[0])) {
        text->bytes[0] = (char)(text->bytes[0] - 'a' + 'A');
    }
    if (kith_gen_is_reserved(kith_text_string(text))) {
        add_underscore(text);
    }
}

static bool is_taken(const kith_gen_scope *scope, const kith_text *text) {
    return !text->failed && kith_dictionary_find(&scope->taken, text->bytes, text->length);
}

/* Numbers the text until it is free, and takes it. */
static const char *take(kith_gen_scope *scope, kith_text *text) {
    if (is_taken(scope, text)) {
        add_underscore(text);
        const size_t stem = text->length;
        for (size_t number = 2; number == 2 || is_taken(scope, text); number++) {
            kith_text_truncate(text, stem);
            kith_text_format(text, "%zu", number);
        }
    }
    const char *result =
        text->failed ? NULL : kith_arena_string(scope->arena, text->bytes, text->length);
    if (!result) {
        scope->failed = true;
        return "";
    }
    kith_gen_keep_free(scope, result);
    return result;
}

static bool is_unchanged(const kith_text *text, const kith_gen_request *request) {
    const size_t length = strlen(request->name);
    return !text->failed && text->length == strlen(request->before) + length &&
           strcmp(text->bytes + text->length - length, request->name) == 0;
}

void kith_gen_name_all(kith_gen_scope *scope, kith_gen_request *requests, size_t count) {
    kith_text text = {.allocator = scope->arena->allocator};
    for (size_t i = 0; i < count; i++) {
        spell(&text, &requests[i]);
        const bool first = is_unchanged(&text, &requests[i]) && !is_taken(scope, &text);
        requests[i].result = first ? take(scope, &text) : NULL;
    }
    for (size_t i = 0; i < count; i++) {
        if (!requests[i].result) {
            spell(&text, &requests[i]);
            requests[i].result = take(scope, &text);
        }
    }
    kith_text_release(&text);
}

const char *kith_gen_name(kith_gen_scope *scope, const char *format, ...) {
    kith_text name = {.allocator = scope->arena->allocator};
    va_list arguments;
    va_start(arguments, format);
    kith_text_format_list(&name, format, arguments);
    va_end(arguments);
    kith_gen_request request = {.before = "", .name = kith_text_string(&name)};
    kith_gen_name_all(scope, &request, 1);
    scope->failed |= name.failed;
    kith_text_release(&name);
    return request.result;
}

void kith_gen_keep_free(kith_gen_scope *scope, const char *identifier) {
    if (!kith_dictionary_add(scope->arena->allocator, &scope->taken, identifier,
                             strlen(identifier))) {
        scope->failed = true;
    }
}

void kith_gen_scope_release(kith_gen_scope *scope) {
    kith_dictionary_release(scope->arena->allocator, &scope->taken);
}
