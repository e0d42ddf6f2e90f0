/* The reloader, on a clock of the caller's. */
#ifndef KITH_RELOAD_RELOADER_H
#define KITH_RELOAD_RELOADER_H

#include "reload/watch/watch.h"

#include <kith/reload.h>

/* As kith_reloader_create. */
kith_reloader *kith_reloader_create_timed(kith_registry *registry, const char *folder,
                                          const kith_reloader_options *options,
                                          const kith_clock *clock_or_null);

#endif
