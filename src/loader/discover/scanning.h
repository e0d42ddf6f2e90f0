/* What the steps of a scan share. */
#ifndef KITH_LOADER_DISCOVER_SCANNING_H
#define KITH_LOADER_DISCOVER_SCANNING_H

#include "loader/discover/manifest.h"
#include "loader/source/layout.h"

enum {
    KITH_MAX_FOLDER_DEPTH = 64
};

/* A folder that a manifest or the options name, or that a manifest leaves at its default. */
typedef struct kith_folder_root {
    kith_manifest_path at; /* has a node only if a manifest names it */
    kith_project_file *manifest;
    kith_role role;
    uint32_t layer;
    const char *mod;
    bool doubtful; /* a flawed manifest may have meant another folder */
} kith_folder_root;

typedef struct kith_scanning {
    kith_project *project;
    kith_layout *layout;
    KITH_VECTOR(kith_folder_root) roots;
    kith_dictionary claimed;    /* the folders of the roots and layers */
    kith_dictionary identities; /* of the folders listed so far, where links may lead back */
    uint32_t above[KITH_MAX_FOLDER_DEPTH];
    KITH_VECTOR(const char *) left_out; /* the folders of mods that are not loaded */
    bool found;
} kith_scanning;

/* Also the folders on the way to it, whose listings show it come and go. */
void kith_watch_folder(kith_scanning *self, const char *folder);

/* An error where the folder is named. The problem ends "the folder 'x' ...". */
void kith_report_root(kith_scanning *self, const kith_folder_root *root, const char *code,
                      const char *problem);

/* Makes the file one of the root's. NULL if this scan has seen it, or memory runs out. */
kith_project_file *kith_see_file(kith_scanning *self, const char *path,
                                 const kith_folder_root *root, kith_syntax syntax);

/* Whether a root that could not be listed is an error, rather than an absent default or held. */
bool kith_root_is_lost(kith_scanning *self, const kith_folder_root *root, kith_status status);

#endif
