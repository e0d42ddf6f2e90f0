/* Children's whole ids in `formerly`. Any tree may claim any id, so they are checked together. */
#ifndef KITH_LOADER_RESOLVE_FORMER_IDS_H
#define KITH_LOADER_RESOLVE_FORMER_IDS_H

#include "loader/resolve/finishing.h"

/* The entity's former names, in scratch memory. A child that moved within a tree has moved in each
 * copy of that tree, so an inherited id is spelt out for this copy. One from elsewhere is left out.
 */
kith_names kith_finish_formerly(kith_finishing *finishing);

/* Reports those that are still in use, or that would lead a save to two entities. */
void kith_check_former_ids(kith_project *project, kith_diagnostics *diagnostics);

#endif
