/* The connections, by libmicrohttpd. It runs only when called, and never waits. A request that has
 * arrived whole is suspended until its call has an answer, so none of its callbacks does real work.
 */
#ifndef KITH_INSPECTOR_HTTP_SERVER_H
#define KITH_INSPECTOR_HTTP_SERVER_H

#include "inspector/http/gate.h"

/* Valid with all but the first two members zeroed. Must stay where it is. */
typedef struct kith_server {
    kith_api *api;
    kith_gate gate;
    struct MHD_Daemon *daemon;
    struct kith_exchange *first, *last; /* that wait for their answer */
} kith_server;

/* On 127.0.0.1; with 0, on any free port. Sets the gate's. False if it cannot be had. */
bool kith_server_listen(kith_server *server, uint16_t port);
void kith_server_stop(kith_server *server);

/* Takes in what has arrived, works on calls in turn for about that long, and sends what it can. */
void kith_server_run(kith_server *server, uint64_t nanoseconds);

#endif
