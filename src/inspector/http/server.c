#include "inspector/http/server.h"

#include "base/os/thread.h"
#include "inspector/api/routes.h"
#include "inspector/page/page.h"

#include <microhttpd.h>

#ifndef _WIN32 /* where that header brings in the sockets' own */
#include <netinet/in.h>
#endif

enum {
    MOST_CONNECTIONS = 32,
    CONNECTION_BYTES = 32 << 10, /* its buffers, which a request's line and headers must fit */
    IDLE_SECONDS = 10
};

typedef struct kith_exchange {
    kith_call call;
    struct MHD_Connection *connection;
    struct kith_exchange *next;
    bool answered;
} exchange;

static bool add_headers(struct MHD_Response *response, const kith_call *call, bool page) {
    const char *const headers[][2] = {
        {"Content-Type", page ? "text/html; charset=utf-8" : "application/json"},
        {"Content-Security-Policy", page ? kith_page_policy : "default-src 'none'"},
        {"X-Frame-Options", "DENY"},
        {"X-Content-Type-Options", "nosniff"},
        {"Cross-Origin-Resource-Policy", "same-origin"},
        {"Cache-Control", "no-store"},
        {call->status == KITH_HTTP_NO_TOKEN ? "WWW-Authenticate" : NULL, "Bearer"},
    };
    bool added = true;
    for (size_t i = 0; added && i < KITH_COUNT(headers) && headers[i][0]; i++) {
        added = MHD_add_response_header(response, headers[i][0], headers[i][1]) == MHD_YES;
    }
    return added;
}

/* The call's text lasts until the request has ended. */
static enum MHD_Result respond(const exchange *self) {
    const kith_call *call = &self->call;
    const bool page = kith_call_ok(call) && kith_call_wants_page(call);
    const char *text = page ? kith_page_html : call->out.failed ? "" : kith_text_string(&call->out);
    struct MHD_Response *response =
        MHD_create_response_from_buffer(page || call->out.failed ? strlen(text) : call->out.length,
                                        (void *)(uintptr_t)text, MHD_RESPMEM_PERSISTENT);
    if (!response) {
        return MHD_NO;
    }
    const enum MHD_Result result =
        add_headers(response, call, page)
            ? MHD_queue_response(self->connection, call->status, response)
            : MHD_NO;
    MHD_destroy_response(response);
    return result;
}

static enum MHD_Result add_argument(void *call, enum MHD_ValueKind kind, const char *name,
                                    const char *value) {
    (void)kind;
    kith_call_add_argument(call, name, value);
    return kith_call_ok(call) ? MHD_YES : MHD_NO;
}

static const char *header_of(const exchange *self, const char *name) {
    return MHD_lookup_connection_value(self->connection, MHD_HEADER_KIND, name);
}

/* An answer at this point closes the connection, with the body unread. */
static enum MHD_Result take_headers(const kith_server *server, exchange *self) {
    const kith_visitor visitor = {header_of(self, "Host"), header_of(self, "Origin"),
                                  header_of(self, "Authorization"),
                                  header_of(self, "Content-Length")};
    if (kith_gate_admit(&server->gate, &visitor, &self->call)) {
        MHD_get_connection_values(self->connection, MHD_GET_ARGUMENT_KIND, add_argument,
                                  &self->call);
    }
    return kith_call_ok(&self->call) ? MHD_YES : respond(self);
}

static void wait_last(kith_server *server, exchange *self) {
    self->next = NULL;
    *(server->first ? &server->last->next : &server->first) = self;
    server->last = self;
}

/* Called for the headers, for each piece of the body, at its end, and again once resumed. */
static enum MHD_Result handle(void *context, struct MHD_Connection *connection, const char *path,
                              const char *method, const char *version, const char *piece,
                              size_t *piece_size, void **state) {
    (void)version;
    kith_server *server = context;
    exchange *self = *state;
    if (!self) {
        if (!(*state = self = kith_allocate_zeroed(server->api->allocator, 1, sizeof *self))) {
            return MHD_NO;
        }
        self->connection = connection;
        kith_call_begin(&self->call, server->api, method, path);
        return take_headers(server, self);
    }
    if (*piece_size) {
        kith_call_add_body(&self->call, piece, *piece_size);
        *piece_size = 0;
        /* Nothing can be answered in the middle of a body, and one in chunks might never end. */
        return kith_call_ok(&self->call) ? MHD_YES : MHD_NO;
    }
    if (self->answered || kith_call_wants_page(&self->call)) {
        return respond(self);
    }
    MHD_suspend_connection(connection);
    wait_last(server, self);
    return MHD_YES;
}

static void end_request(void *context, struct MHD_Connection *connection, void **state,
                        enum MHD_RequestTerminationCode why) {
    (void)connection;
    (void)why;
    const kith_server *server = context;
    exchange *self = *state;
    if (self) {
        kith_call_release(&self->call);
        kith_release(server->api->allocator, self);
        *state = NULL;
    }
}

bool kith_server_listen(kith_server *server, uint16_t port) {
    const uint8_t loopback[] = {127, 0, 0, 1};
    const uint8_t port_bytes[] = {(uint8_t)(port >> 8), (uint8_t)port};
    struct sockaddr_in address = {.sin_family = AF_INET};
    memcpy(&address.sin_addr, loopback, sizeof loopback);
    memcpy(&address.sin_port, port_bytes, sizeof port_bytes);
    /* clang-format off */
    server->daemon = MHD_start_daemon(
        MHD_USE_AUTO | MHD_ALLOW_SUSPEND_RESUME, port, NULL, NULL, handle, server,
        MHD_OPTION_SOCK_ADDR, &address,
#ifdef _WIN32 /* where another program could otherwise share the port */
        MHD_OPTION_LISTENING_ADDRESS_REUSE, 0U,
#endif
        /* Past the first limit a connection is closed. Past the second it would wait unseen. */
        MHD_OPTION_PER_IP_CONNECTION_LIMIT, (unsigned)MOST_CONNECTIONS,
        MHD_OPTION_CONNECTION_LIMIT, 2U * MOST_CONNECTIONS,
        MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_BYTES,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS,
        MHD_OPTION_NOTIFY_COMPLETED, end_request, server,
        MHD_OPTION_END);
    /* clang-format on */
    const union MHD_DaemonInfo *info =
        server->daemon ? MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_BIND_PORT) : NULL;
    server->gate.port = info ? info->port : port;
    return server->daemon != NULL;
}

void kith_server_stop(kith_server *server) {
    for (; server->first; server->first = server->first->next) {
        MHD_resume_connection(server->first->connection);
    }
    if (server->daemon) {
        MHD_stop_daemon(server->daemon);
    }
}

void kith_server_run(kith_server *server, uint64_t nanoseconds) {
    const uint64_t deadline = kith_nanoseconds() + nanoseconds;
    (void)MHD_run(server->daemon);
    bool answered = false;
    while (server->first) {
        exchange *self = server->first;
        server->first = self->next;
        self->answered = kith_call_step(&self->call, deadline);
        if (self->answered) {
            MHD_resume_connection(self->connection);
            answered = true;
        } else {
            wait_last(server, self);
        }
        if (kith_nanoseconds() >= deadline) {
            break;
        }
    }
    if (answered) {
        (void)MHD_run(server->daemon);
    }
}
