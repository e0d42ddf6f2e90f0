/* Listing entities, a page at a time. */
#ifndef KITH_INSPECTOR_API_SEARCH_H
#define KITH_INSPECTOR_API_SEARCH_H

#include "inspector/api/call.h"

/* Costs as much as the entities that it passes over to fill the page, in steps. */
void kith_api_search(kith_call *call);

#endif
