#include "inspector/http/gate.h"

#include "base/os/entropy.h"
#include "base/text/number.h"

#include <inttypes.h>

bool kith_gate_set_token(kith_gate *gate, const char *token_or_null) {
    kith_text text = {.bytes = gate->token, .capacity = sizeof gate->token};
    if (token_or_null) {
        kith_text_add(&text, token_or_null);
    } else {
        uint64_t random[2];
        kith_entropy(random);
        kith_text_format(&text, "%016" PRIx64 "%016" PRIx64, random[0], random[1]);
    }
    static const char allowed[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";
    return text.length >= KITH_TOKEN_SHORTEST && strspn(gate->token, allowed) == text.length;
}

bool kith_call_wants_page(const kith_call *call) {
    return strcmp(call->path, "/") == 0 && strcmp(call->method, "GET") == 0;
}

static bool is_own_host(const kith_gate *gate, const char *host) {
    static const char *const names[] = {"127.0.0.1", "localhost"};
    for (size_t i = 0; host && i < KITH_COUNT(names); i++) {
        char own[32];
        kith_text_format(&(kith_text){.bytes = own, .capacity = sizeof own}, "%s:%u", names[i],
                         (unsigned)gate->port);
        if (strcmp(host, own) == 0 || (gate->port == 80 && strcmp(host, names[i]) == 0)) {
            return true;
        }
    }
    return false;
}

/* Takes as long for a near miss as for a far one. */
static bool bears_token(const kith_gate *gate, const char *authorization) {
    static const char scheme[] = "Bearer ";
    const size_t length = strlen(gate->token);
    char given[sizeof scheme] = "";
    if (!authorization || strlen(authorization) != strlen(scheme) + length) {
        return false;
    }
    memcpy(given, authorization, strlen(scheme));
    unsigned difference = !kith_contains_letters(given, scheme);
    for (size_t i = 0; i < length; i++) {
        difference |= (unsigned char)(authorization[strlen(scheme) + i] ^ gate->token[i]);
    }
    return difference == 0;
}

bool kith_gate_admit(const kith_gate *gate, const kith_visitor *visitor, kith_call *call) {
    static const char scheme[] = "http://";
    if (!is_own_host(gate, visitor->host)) {
        return kith_call_refuse(call, KITH_HTTP_FORBIDDEN, "the Host is not the inspector's");
    }
    if (visitor->origin && (strncmp(visitor->origin, scheme, strlen(scheme)) != 0 ||
                            strcmp(visitor->origin + strlen(scheme), visitor->host) != 0)) {
        return kith_call_refuse(call, KITH_HTTP_FORBIDDEN, "the Origin is not the inspector's");
    }
    if (!kith_call_wants_page(call) && !bears_token(gate, visitor->authorization)) {
        return kith_call_refuse(call, KITH_HTTP_NO_TOKEN,
                                "the request needs 'Authorization: Bearer' and the game's token");
    }
    const char *length = visitor->content_length;
    kith_integer size = {0};
    if (length && (kith_parse_integer(length, strlen(length), &size) != KITH_NUMBER_OK ||
                   size.magnitude > KITH_CALL_MOST_BYTES)) {
        return kith_call_refuse(call, KITH_HTTP_TOO_LARGE, "a body has at most %d bytes",
                                KITH_CALL_MOST_BYTES);
    }
    return kith_call_ok(call);
}
