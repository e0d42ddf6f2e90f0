/* Which function answers a call. docs/inspector.md lists the routes. */
#ifndef KITH_INSPECTOR_API_ROUTES_H
#define KITH_INSPECTOR_API_ROUTES_H

#include "inspector/api/call.h"

/* Works on a call that has arrived whole, a little at least and then until the deadline. True once
 * it has its answer. The registry's worlds must be idle. */
bool kith_call_step(kith_call *call, uint64_t deadline);

#endif
