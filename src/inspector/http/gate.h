/* Who is let in. The inspector can write files, so neither another user of the machine nor a page
 * from elsewhere may reach it. */
#ifndef KITH_INSPECTOR_HTTP_GATE_H
#define KITH_INSPECTOR_HTTP_GATE_H

#include "inspector/api/call.h"

enum {
    KITH_TOKEN_SHORTEST = 32,
    KITH_TOKEN_LONGEST = 128
};

typedef struct kith_gate {
    uint16_t port;
    char token[KITH_TOKEN_LONGEST + 1];
} kith_gate;

/* A request's headers, each NULL if it is absent. */
typedef struct kith_visitor {
    const char *host, *origin, *authorization, *content_length;
} kith_visitor;

/* With NULL, a random one. False if the text will not do as a token. */
bool kith_gate_set_token(kith_gate *gate, const char *token_or_null);

/* Whether the call asks for the page, which holds no data and so needs no token. */
bool kith_call_wants_page(const kith_call *call);

/* Refuses the call unless its headers let it in. */
bool kith_gate_admit(const kith_gate *gate, const kith_visitor *visitor, kith_call *call);

#endif
