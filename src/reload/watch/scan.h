/* Portable polling: notices changes by listing the folders and comparing with the last round. */
#ifndef KITH_RELOAD_WATCH_SCAN_H
#define KITH_RELOAD_WATCH_SCAN_H

#include "reload/watch/watch.h"

/* Valid when zeroed but for `watch` and the allocator of `entries`. */
typedef struct kith_scanner {
    kith_watch *watch;
    kith_paths entries; /* all that the folders hold */
    uint32_t round;
    size_t next; /* the folder that the round has come to; 0 between rounds */
} kith_scanner;

/* Starts or continues a round, which stops between two folders once the clock passes `deadline`.
 * True if the round is complete. */
bool kith_scanner_run(kith_scanner *scanner, uint64_t deadline);

/* Learns what a new folder holds. False when memory runs out. */
bool kith_scanner_add(kith_scanner *scanner, const kith_path *folder);

/* For after the folders have changed, or to have the next round see them all afresh. */
void kith_scanner_restart(kith_scanner *scanner);

void kith_scanner_release(kith_scanner *scanner);

#endif
