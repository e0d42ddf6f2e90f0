#include "commands/lsp/uri.h"

#include "loader/model/path.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* In place. False if it holds NUL. */
static bool decode(char *text, bool windows) {
    char *out = text;
    for (const char *at = text; *at; at++, out++) {
        *out = *at;
        if (*at == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            *out = (char)strtol((const char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        }
        if (!*out) {
            return false;
        }
        *out = (char)(windows && *out == '\\' ? '/' : *out);
    }
    *out = '\0';
    return true;
}

const char *kith_lsp_path_of_uri(kith_arena *arena, const char *uri, bool windows) {
    char *path = kith_arena_string(arena, uri, strlen(uri));
    char *colon = path ? strchr(path, ':') : NULL;
    if (!colon) {
        return NULL;
    }
    *colon = '\0';
    if (!kith_same_letters(path, "file") || !decode(colon + 1, windows)) {
        return NULL;
    }
    path = colon + 1;
    if (strncmp(path, "//localhost/", strlen("//localhost/")) == 0) {
        path += strlen("//localhost");
    } else if (strncmp(path, "///", 3) == 0) {
        path += 2;
    }
    const size_t slashes = strspn(path, "/");
    if (windows && isalpha((unsigned char)path[slashes]) && path[slashes + 1] == ':') {
        path += slashes;
        *path = (char)toupper((unsigned char)*path);
    } else if (slashes == 0 || (slashes > 1 && !windows)) {
        return NULL;
    }
    for (size_t end = strlen(path); end > 1 && path[end - 1] == '/' && path[end - 2] != ':';) {
        path[--end] = '\0';
    }
    return path;
}

const char *kith_lsp_uri_of_path(kith_arena *arena, const char *path) {
    const char *scheme = path[0] != '/' ? "file:///" : path[1] == '/' ? "file:" : "file://";
    const size_t size = strlen(scheme) + 3 * strlen(path) + 1;
    char *uri = kith_arena_allocate(arena, size);
    size_t length = uri ? (size_t)snprintf(uri, size, "%s", scheme) : 0;
    for (const unsigned char *at = (const unsigned char *)path; uri && *at; at++) {
        const bool plain = isalnum(*at) || strchr("/-._~", *at);
        length += (size_t)snprintf(uri + length, size - length, plain ? "%c" : "%%%02X", *at);
    }
    return uri;
}
