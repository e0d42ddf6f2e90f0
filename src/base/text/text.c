#include "base/text/text.h"

#include "base/text/utf8.h"

#include <string.h>

enum {
    SMALLEST_CAPACITY = 64
};

/* Room for `extra` bytes and the terminator in text that grows. */
static bool reserve(kith_text *text, size_t extra) {
    if (extra < text->capacity - text->length) {
        return true;
    }
    const size_t kept = text->bytes ? text->length + 1 : 0;
    const size_t wanted = extra < SMALLEST_CAPACITY ? SMALLEST_CAPACITY : extra + 1;
    text->failed = extra == SIZE_MAX || !kith_vector_grow(text->allocator, (void *)&text->bytes,
                                                          &text->capacity, kept, wanted, 1);
    return !text->failed;
}

/* Ends a full buffer, at a whole character. */
static void cut(kith_text *text) {
    const size_t end = text->capacity - 1;
    size_t lead = end;
    while (lead > 0 && end - lead < 3 && kith_utf8_continues(text->bytes[lead - 1])) {
        lead--;
    }
    uint32_t code_point = 0;
    if (lead > 0 && !kith_utf8_decode(text->bytes + lead - 1, end - lead + 1, &code_point)) {
        text->bytes[lead - 1] = '\0';
    }
    text->bytes[end] = '\0';
}

static size_t room(const kith_text *text) {
    return text->length < text->capacity ? text->capacity - text->length : 0;
}

void kith_text_add_bytes(kith_text *text, const void *bytes, size_t size) {
    if (text->failed || (text->allocator && !reserve(text, size))) {
        return;
    }
    if (text->stream) {
        text->failed = size && fwrite(bytes, 1, size, text->stream) != size;
    } else if (size < room(text)) {
        if (size) {
            memcpy(text->bytes + text->length, bytes, size);
        }
        text->bytes[text->length + size] = '\0';
    } else if (room(text)) {
        memcpy(text->bytes + text->length, bytes, room(text));
        cut(text);
    }
    text->length += size;
}

void kith_text_add(kith_text *text, const char *string) {
    kith_text_add_bytes(text, string, strlen(string));
}

void kith_text_add_char(kith_text *text, char character) {
    kith_text_add_bytes(text, &character, 1);
}

KITH_PRINTF(2, 0)
static int format_in_memory(kith_text *text, const char *format, va_list arguments) {
    va_list copy;
    va_copy(copy, arguments);
    const int size =
        vsnprintf(room(text) ? text->bytes + text->length : NULL, room(text), format, copy);
    va_end(copy);
    if (size >= 0 && (size_t)size < room(text)) {
        return size;
    }
    if (size >= 0 && !text->allocator) {
        if (room(text)) {
            cut(text);
        }
        return size;
    }
    if (room(text)) {
        text->bytes[text->length] = '\0';
    }
    if (size < 0 || !reserve(text, (size_t)size)) {
        return -1;
    }
    return vsnprintf(text->bytes + text->length, room(text), format, arguments);
}

void kith_text_format_list(kith_text *text, const char *format, va_list arguments) {
    if (text->failed) {
        return;
    }
    const int size = text->stream ? vfprintf(text->stream, format, arguments)
                                  : format_in_memory(text, format, arguments);
    text->failed = size < 0;
    text->length += size < 0 ? 0 : (size_t)size;
}

void kith_text_format(kith_text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    kith_text_format_list(text, format, arguments);
    va_end(arguments);
}

static const char *short_escape(uint32_t code_point) {
    switch (code_point) {
    case '\n':
        return "\\n";
    case '\r':
        return "\\r";
    case '\t':
        return "\\t";
    default:
        return NULL;
    }
}

/* The bytes at the start that stand for themselves both in JSON and on a terminal. */
static size_t ordinary_prefix(const char *string) {
    size_t size = 0;
    while (string[size] >= ' ' && string[size] <= '~' && string[size] != '"' &&
           string[size] != '\\') {
        size++;
    }
    return size;
}

static size_t add_json_character(kith_text *text, const char *bytes, size_t length) {
    uint32_t code_point = 0;
    const size_t size = kith_utf8_decode(bytes, length, &code_point);
    if (size == 0) {
        kith_text_add(text, "\xef\xbf\xbd");
        return 1;
    }
    if (code_point == '"' || code_point == '\\') {
        kith_text_add(text, code_point == '"' ? "\\\"" : "\\\\");
    } else if (short_escape(code_point)) {
        kith_text_add(text, short_escape(code_point));
    } else if (kith_code_point_is_control(code_point)) {
        kith_text_format(text, "\\u%04x", (unsigned)code_point);
    } else {
        kith_text_add_bytes(text, bytes, size);
    }
    return size;
}

void kith_text_add_json(kith_text *text, const char *string) {
    kith_text_add_char(text, '"');
    for (const char *end = string + strlen(string); string < end;) {
        const size_t size = ordinary_prefix(string);
        kith_text_add_bytes(text, string, size);
        string += size ? size : add_json_character(text, string, (size_t)(end - string));
    }
    kith_text_add_char(text, '"');
}

size_t kith_text_add_printable_character(kith_text *text, const char *bytes, size_t length,
                                         size_t *cells) {
    uint32_t code_point = 0;
    const size_t size = kith_utf8_decode(bytes, length, &code_point);
    if (size && !kith_code_point_is_control(code_point)) {
        kith_text_add_bytes(text, bytes, size);
        *cells += kith_code_point_width(code_point);
        return size;
    }
    const size_t before = text->length;
    if (short_escape(code_point)) {
        kith_text_add(text, short_escape(code_point));
    } else if (size > 1) {
        kith_text_format(text, "\\u%04x", (unsigned)code_point);
    } else {
        kith_text_format(text, "\\x%02x", (unsigned char)bytes[0]);
    }
    *cells += text->length - before;
    return size ? size : 1;
}

void kith_text_add_printable(kith_text *text, const char *string) {
    size_t cells = 0;
    for (const char *end = string + strlen(string); string < end;) {
        const size_t size = ordinary_prefix(string);
        kith_text_add_bytes(text, string, size);
        string +=
            size ? size
                 : kith_text_add_printable_character(text, string, (size_t)(end - string), &cells);
    }
}

const char *kith_text_string(const kith_text *text) {
    return text->bytes && text->capacity && text->length ? text->bytes : "";
}

void kith_text_truncate(kith_text *text, size_t length) {
    KITH_ASSERT(!text->stream);
    if (length < text->length) {
        text->length = length;
        if (room(text)) {
            text->bytes[length] = '\0';
        }
    }
}

void kith_text_release(kith_text *text) {
    if (text->allocator) {
        kith_release(text->allocator, text->bytes);
        *text = (kith_text){.allocator = text->allocator};
    }
}
