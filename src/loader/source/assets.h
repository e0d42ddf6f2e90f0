/* Whether an asset exists. Names are compared with the folder's listing, so that letter case
 * counts on every system. */
#ifndef KITH_LOADER_SOURCE_ASSETS_H
#define KITH_LOADER_SOURCE_ASSETS_H

#include "base/dictionary.h"
#include "loader/model/item.h"

typedef struct kith_asset {
    uint32_t first, count; /* of a folder's entries */
    uint32_t next;         /* in its own folder */
    bool folder, listed;
} kith_asset;

/* What has been seen of the assets folders, which are listed only as far as data leads. */
typedef struct kith_assets {
    kith_arena arena;
    kith_dictionary paths;
    KITH_VECTOR(kith_asset) list;
    KITH_VECTOR(const char *) folders;
} kith_assets;

/* If it is not there, `*near` may become a path that is. */
bool kith_asset_exists(kith_project *project, const char *path, size_t *budget, const char **near);
void kith_assets_release(kith_assets *assets);

#endif
