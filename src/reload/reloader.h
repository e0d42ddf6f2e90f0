/* The reloader, for Kith's own tools and tests. */
#ifndef KITH_RELOAD_RELOADER_H
#define KITH_RELOAD_RELOADER_H

#include "loader/project.h"
#include "reload/watch/watch.h"

#include <kith/reload.h>

/* As kith_reloader_create, on a clock of the caller's. */
kith_reloader *kith_reloader_create_timed(kith_registry *registry, const char *folder,
                                          const kith_reloader_options *options,
                                          const kith_clock *clock_or_null);

/* The project, if its last update gave KITH_OK and is what the registry holds; else NULL. */
kith_project *kith_reloader_project(const kith_reloader *reloader);

const kith_registry *kith_reloader_registry(const kith_reloader *reloader);

/* Grows with each report. */
uint64_t kith_reloader_report_count(const kith_reloader *reloader);

#endif
