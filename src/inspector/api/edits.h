/* Keeping a value in the project's files. An edit is prepared, so that the page can show its diff,
 * and then written and undone by its number. */
#ifndef KITH_INSPECTOR_API_EDITS_H
#define KITH_INSPECTOR_API_EDITS_H

#include "inspector/api/call.h"

void kith_api_prepare_edit(kith_call *call);
void kith_api_write_edit(kith_call *call);
void kith_api_undo_edit(kith_call *call);
void kith_api_list_edits(kith_call *call);

void kith_api_release_edits(kith_api *api);

#endif
