/* What the registry holds, and how it was last loaded. */
#ifndef KITH_INSPECTOR_API_PROJECT_H
#define KITH_INSPECTOR_API_PROJECT_H

#include "inspector/api/call.h"

void kith_api_show_report(kith_call *call);

/* Costs as much as there are names of that kind. */
void kith_api_list_names(kith_call *call);

/* Costs as much as the project is large, in steps. */
void kith_api_show_catalog(kith_call *call);

#endif
