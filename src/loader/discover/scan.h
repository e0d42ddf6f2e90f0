/* Finding a project's files: the manifests say which layers and folders there are, then each
 * folder is listed. */
#ifndef KITH_LOADER_DISCOVER_SCAN_H
#define KITH_LOADER_DISCOVER_SCAN_H

#include "loader/source/layout.h"

/* Reads the manifests and lists the folders anew. */
void kith_scan(kith_project *project);

void kith_layout_release(kith_layout *layout);

#endif
