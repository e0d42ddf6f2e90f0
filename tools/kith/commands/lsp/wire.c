#include "commands/lsp/wire.h"

#include "commands/lsp/memory.h"
#include "loader/model/path.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_HEADER = 4096,
    ESCAPE_LENGTH = 6 /* \uXXXX */
};

static void send_and_release(kith_text *body) {
    (void)printf("Content-Length: %lu\r\n\r\n", (unsigned long)body->length);
    (void)fwrite(body->bytes, 1, body->length, stdout);
    (void)fflush(stdout);
    kith_text_release(body);
}

static kith_text begin_response(const cJSON *id) {
    kith_text body = {.allocator = &kith_lsp_memory};
    char *printed = id ? kith_lsp_need(cJSON_PrintUnformatted(id)) : NULL;
    kith_text_format(&body, "{\"jsonrpc\":\"2.0\",\"id\":%s,", printed ? printed : "null");
    cJSON_free(printed);
    return body;
}

void kith_lsp_send_result(const cJSON *id, const char *result) {
    kith_text body = begin_response(id);
    kith_text_format(&body, "\"result\":%s}", result);
    send_and_release(&body);
}

void kith_lsp_send_error(const cJSON *id, kith_lsp_error error, const char *message) {
    kith_text body = begin_response(id);
    kith_text_format(&body, "\"error\":{\"code\":%d", (int)error);
    kith_lsp_write_member(&body, "message", message);
    kith_text_add(&body, "}}");
    send_and_release(&body);
}

void kith_lsp_notify(const char *method, const char *params) {
    kith_text body = {.allocator = &kith_lsp_memory};
    kith_text_format(&body, "{\"jsonrpc\":\"2.0\",\"method\":\"%s\",\"params\":%s}", method,
                     params);
    send_and_release(&body);
}

/* What follows the last of these lower-case words in the header, in any letter case; or NULL. It
 * need not start a line, as the rest of a message that had a bad header may come before it. */
static const char *after(const char *header, size_t size, const char *words) {
    const size_t length = strlen(words);
    for (size_t end = size; end >= length; end--) {
        size_t same = 0;
        while (same < length && kith_lower(header[end - length + same]) == words[same]) {
            same++;
        }
        if (same == length) {
            return header + end + strspn(header + end, " \t");
        }
    }
    return NULL;
}

/* With its empty line; 0 if that has not come. */
static size_t header_size(const char *bytes, size_t size) {
    for (const char *at = bytes; (at = memchr(at, '\n', size - (size_t)(at - bytes)));) {
        at += at[1] == '\r' ? 2 : 1;
        if (*at == '\n') {
            return (size_t)(at + 1 - bytes);
        }
    }
    return 0;
}

/* What is wrong with it, or NULL. */
static const char *read_header(const char *header, size_t size, size_t *length) {
    const char *digits = after(header, size, "content-length:");
    const char *charset = after(header, size, "charset=");
    char *end = NULL;
    const unsigned long long number =
        digits && isdigit((unsigned char)*digits) ? strtoull(digits, &end, 10) : 0;
    if (!end || !isspace((unsigned char)*end)) {
        return "the header has no Content-Length that is a number";
    }
    if (charset && !after(header, size, "utf-8") && !after(header, size, "utf8")) {
        return "a message must be in UTF-8";
    }
    *length = (size_t)number;
    return number > KITH_LSP_MAX_MESSAGE ? "a message may have at most 64 MiB" : NULL;
}

static void lose_track(kith_lsp_inbox *inbox, size_t skipped, const char *problem) {
    if (!inbox->lost) {
        kith_lsp_send_error(NULL, KITH_LSP_PARSE_ERROR, problem);
    }
    inbox->lost = true;
    inbox->taken += skipped;
}

/* The code unit of the \uXXXX at `at`, or -1. */
static long escaped_unit(const char *at, const char *end) {
    char digits[5] = {0};
    if (end - at >= ESCAPE_LENGTH && at[0] == '\\' && at[1] == 'u') {
        memcpy(digits, at + 2, 4);
    }
    return strspn(digits, "0123456789abcdefABCDEF") == 4 ? strtol(digits, NULL, 16) : -1;
}

/* A buffer may hold NUL, at which cJSON cuts a string, or half a surrogate pair, which it refuses.
 * Each becomes a character of the same width, so that later changes still fit. */
static void replace_unreadable(char *at, const char *end) {
    for (; at < end && (at = memchr(at, '\\', (size_t)(end - at))); at += 2) {
        const long unit = escaped_unit(at, end);
        if (unit >> 10 == 0xd800 >> 10 &&
            escaped_unit(at + ESCAPE_LENGTH, end) >> 10 == 0xdc00 >> 10) {
            at += ESCAPE_LENGTH;
        } else if (unit == 0 || unit >> 11 == 0xd800 >> 11) {
            /* NOLINTNEXTLINE(bugprone-not-null-terminated-result) */
            memcpy(at + 2, unit ? "fffd" : "0001", 4);
        }
    }
}

static cJSON *parse(char *body, size_t length) {
    replace_unreadable(body, body + length);
    const char *end = NULL;
    cJSON *message = cJSON_ParseWithLengthOpts(body, length, &end, false);
    if (!message || end + strspn(end, " \t\r\n") < body + length) {
        cJSON_Delete(message);
        kith_lsp_send_error(NULL, KITH_LSP_PARSE_ERROR, "the message is not JSON");
        return NULL;
    }
    return message;
}

cJSON *kith_lsp_receive(kith_lsp_inbox *inbox) {
    kith_text *bytes = &inbox->bytes;
    while (inbox->taken < bytes->length) {
        char *header = bytes->bytes + inbox->taken;
        const size_t left = bytes->length - inbox->taken;
        const size_t size = header_size(header, left);
        if (!size) {
            if (left > MAX_HEADER) {
                lose_track(inbox, left - MAX_HEADER, "the header has no end");
            }
            break;
        }
        size_t length = 0;
        const char *problem = read_header(header, size, &length);
        if (problem) {
            lose_track(inbox, size, problem);
            continue;
        }
        if (length > left - size) {
            break;
        }
        inbox->lost = false;
        inbox->taken += size + length;
        cJSON *message = parse(header + size, length);
        if (message) {
            return message;
        }
    }
    if (inbox->taken) {
        memmove(bytes->bytes, bytes->bytes + inbox->taken, bytes->length - inbox->taken);
        kith_text_truncate(bytes, bytes->length - inbox->taken);
        inbox->taken = 0;
    }
    return NULL;
}

const cJSON *kith_lsp_member(const cJSON *object, const char *path) {
    const size_t length = strcspn(path, ".");
    for (const cJSON *at = cJSON_IsObject(object) ? object->child : NULL; at; at = at->next) {
        if (strncmp(at->string, path, length) == 0 && !at->string[length]) {
            return path[length] ? kith_lsp_member(at, path + length + 1) : at;
        }
    }
    return NULL;
}

const char *kith_lsp_string(const cJSON *object, const char *path) {
    const cJSON *member = kith_lsp_member(object, path);
    return cJSON_IsString(member) ? member->valuestring : NULL;
}

bool kith_lsp_number(const cJSON *object, const char *path, uint32_t *out) {
    const cJSON *member = kith_lsp_member(object, path);
    if (!cJSON_IsNumber(member) || member->valuedouble < 0) {
        return false;
    }
    *out = (uint32_t)member->valueint;
    return true;
}

bool kith_lsp_lists(const cJSON *array, const char *text) {
    for (const cJSON *at = cJSON_IsArray(array) ? array->child : NULL; at; at = at->next) {
        if (cJSON_IsString(at) && strcmp(at->valuestring, text) == 0) {
            return true;
        }
    }
    return false;
}

void kith_lsp_separate(kith_text *out) {
    if (!strchr("[{", out->bytes[out->length - 1])) {
        kith_text_add_char(out, ',');
    }
}

void kith_lsp_write_member(kith_text *out, const char *key, const char *text) {
    kith_lsp_separate(out);
    kith_text_format(out, "\"%s\":", key);
    kith_text_add_json(out, text);
}
