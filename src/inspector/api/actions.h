/* Changing a world. */
#ifndef KITH_INSPECTOR_API_ACTIONS_H
#define KITH_INSPECTOR_API_ACTIONS_H

#include "inspector/api/call.h"

void kith_api_spawn(kith_call *call);
void kith_api_despawn(kith_call *call);
void kith_api_add(kith_call *call);
void kith_api_remove(kith_call *call);
void kith_api_enter(kith_call *call);
void kith_api_leave(kith_call *call);

/* Of one value: see leaves.h. */
void kith_api_set(kith_call *call);
void kith_api_reset(kith_call *call);

#endif
