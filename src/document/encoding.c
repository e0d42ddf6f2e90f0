#include "document/encoding.h"

#include "base/text/utf8.h"
#include "document/place.h"

#include <string.h>

enum {
    REPLACEMENT = 0xfffd,
    BYTE_ORDER_MARK = 0xfeff,
    SAMPLE_BYTES = 256
};

typedef struct encoding {
    size_t unit; /* bytes: 1, 2 or 4 */
    bool big_endian;
    bool guessed; /* without a byte order mark */
} encoding;

typedef struct input {
    const unsigned char *at, *end;
    encoding encoding;
} input;

typedef enum fault {
    FAULT_NONE,
    FAULT_NUL,
    FAULT_BYTE,
    FAULT_UNIT
} fault;

typedef struct decoded {
    char *text; /* NULL to only measure */
    size_t length;
    fault fault; /* the first, with where it is in the text and what was there */
    size_t fault_offset;
    uint32_t fault_code;
} decoded;

static bool starts_with(const input *in, const char *mark, size_t size) {
    return (size_t)(in->end - in->at) >= size && memcmp(in->at, mark, size) == 0;
}

/* Text in UTF-16 has a zero on the same side of most characters that data files use. */
static encoding guess(const input *in) {
    const size_t size = (size_t)(in->end - in->at);
    const size_t pairs = (size < SAMPLE_BYTES ? size : SAMPLE_BYTES) / 2;
    size_t zeros[2] = {0};
    for (size_t i = 0; i < 2 * pairs; i++) {
        zeros[i % 2] += in->at[i] == 0 && in->at[i ^ 1] != 0;
    }
    const bool big_endian = zeros[0] > zeros[1];
    return 2 * zeros[!big_endian] > pairs ? (encoding){2, big_endian, true} : (encoding){.unit = 1};
}

static encoding detect(const input *in) {
    if (starts_with(in, "\xff\xfe\0\0", 4) || starts_with(in, "\0\0\xfe\xff", 4)) {
        return (encoding){.unit = 4, .big_endian = in->at[0] == 0};
    }
    if (starts_with(in, "\xff\xfe", 2) || starts_with(in, "\xfe\xff", 2)) {
        return (encoding){.unit = 2, .big_endian = in->at[0] == 0xfe};
    }
    return guess(in);
}

/* UINT32_MAX if the file ends within it. */
static uint32_t take_unit(input *in) {
    const size_t size = in->encoding.unit;
    if ((size_t)(in->end - in->at) < size) {
        in->at = in->end;
        return UINT32_MAX;
    }
    uint32_t unit = 0;
    for (size_t i = 0; i < size; i++) {
        unit = unit << 8 | in->at[in->encoding.big_endian ? i : size - 1 - i];
    }
    in->at += size;
    return unit;
}

static fault take_wide(input *in, uint32_t *code_point) {
    uint32_t unit = take_unit(in);
    if (in->encoding.unit == 2 && unit >> 10 == 0xd800 >> 10) {
        input ahead = *in;
        const uint32_t low = take_unit(&ahead);
        if (low >> 10 == 0xdc00 >> 10) {
            unit = 0x10000 + ((unit & 0x3ff) << 10 | (low & 0x3ff));
            *in = ahead;
        }
    }
    const bool valid = unit <= 0x10ffff && unit >> 11 != 0xd800 >> 11;
    *code_point = valid ? unit : REPLACEMENT;
    return valid ? FAULT_NONE : FAULT_UNIT;
}

/* A byte that is not UTF-8 is read as Latin-1. */
static fault take_narrow(input *in, uint32_t *code_point) {
    *code_point = *in->at;
    const size_t size =
        kith_utf8_decode((const char *)in->at, (size_t)(in->end - in->at), code_point);
    in->at += size ? size : 1;
    return size ? FAULT_NONE : FAULT_BYTE;
}

static void transcode(input in, decoded *out) {
    for (uint32_t code_point = 0, previous = 0; in.at < in.end; previous = code_point) {
        fault found =
            in.encoding.unit == 1 ? take_narrow(&in, &code_point) : take_wide(&in, &code_point);
        if (code_point == 0) {
            found = FAULT_NUL;
            code_point = REPLACEMENT;
        }
        if (found && !out->fault) {
            out->fault = found;
            out->fault_offset = out->length;
            out->fault_code = code_point;
        }
        if ((code_point == '\n' && previous == '\r') ||
            (code_point == BYTE_ORDER_MARK && out->length == 0)) {
            continue;
        }
        char scratch[4];
        out->length += kith_utf8_encode(code_point == '\r' ? '\n' : code_point,
                                        out->text ? out->text + out->length : scratch);
    }
}

/* The usual case, a line at a time. Returns the length. */
static size_t copy_valid(const char *text, size_t size, char *out) {
    const char *end = text + size;
    size_t length = 0;
    while (text < end) {
        const char *found = memchr(text, '\r', (size_t)(end - text));
        const size_t run = (size_t)((found ? found : end) - text);
        memcpy(out + length, text, run);
        length += run;
        text += run;
        if (found) {
            out[length++] = '\n';
            text += text + 1 < end && text[1] == '\n' ? 2 : 1;
        }
    }
    return length;
}

static bool report_fault(kith_parser *parser, encoding used, const decoded *result) {
    const kith_extent where = {(uint32_t)result->fault_offset, 1};
    if (used.guessed) {
        kith_parser_fail(parser, "encoding", (kith_extent){0},
                         "the file looks like UTF-16 without a byte order mark");
    } else if (result->fault == FAULT_NUL) {
        kith_parser_fail(parser, "encoding", where,
                         "the file has a NUL character here, so it is damaged or not text");
    } else if (result->fault == FAULT_UNIT) {
        kith_parser_fail(parser, "encoding", where, "the file is not valid UTF-%u here",
                         (unsigned)used.unit * 8);
    } else {
        kith_parser_fail(parser, "encoding", where,
                         "the byte 0x%02X is not valid UTF-8; the file may be in Latin-1, "
                         "Windows-1252 or another legacy encoding",
                         (unsigned)result->fault_code);
    }
    return kith_parser_hint(parser, "save the file as UTF-8");
}

bool kith_parser_decode(kith_parser *parser, const void *bytes, size_t size) {
    const unsigned char *start = size ? bytes : (const void *)"";
    input in = {.at = start, .end = start + size};
    in.encoding = detect(&in);
    parser->document->unit = (uint8_t)in.encoding.unit;
    parser->document->big_endian = in.encoding.big_endian;
    while (in.encoding.unit == 1 && starts_with(&in, "\xef\xbb\xbf", 3)) {
        in.at += 3;
    }
    const char *text = (const char *)in.at;
    size = (size_t)(in.end - in.at);
    const bool valid = in.encoding.unit == 1 && !memchr(text, 0, size) &&
                       kith_utf8_valid_prefix(text, size) == size;
    decoded measured = {.length = valid ? size : 0};
    if (!valid) {
        transcode(in, &measured);
    }

    kith_document *document = parser->document;
    kith_landmarks *landmarks = kith_landmarks_create(&document->arena, measured.length);
    decoded result = {.text = kith_arena_allocate(&document->arena, measured.length + 1)};
    if (!landmarks || !result.text) {
        return kith_parser_no_memory(parser);
    }
    if (valid) {
        result.length = copy_valid(text, size, result.text);
    } else {
        transcode(in, &result);
    }
    result.text[result.length] = '\0';
    document->source = result.text;
    document->source_length = result.length;
    document->landmarks = landmarks;
    return (!result.fault && !in.encoding.guessed) || report_fault(parser, in.encoding, &result);
}
