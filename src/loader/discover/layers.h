/* The project and its mods, in the order in which they apply. Each comes once: at the last place
 * where it is listed, or earlier if a mod needs it, and always after those that list it. */
#ifndef KITH_LOADER_DISCOVER_LAYERS_H
#define KITH_LOADER_DISCOVER_LAYERS_H

#include "loader/discover/scanning.h"

typedef struct kith_layer {
    kith_folder_root root;  /* its folder, and its own manifest's file */
    kith_folder_root named; /* where it was first named */
    kith_manifest manifest;
} kith_layer;

typedef struct kith_layers {
    const kith_layer *items; /* in the layout's memory */
    size_t count;
} kith_layers;

/* Reads the manifests, and gives the layout the mods' names. */
kith_layers kith_find_layers(kith_scanning *scanning);

#endif
