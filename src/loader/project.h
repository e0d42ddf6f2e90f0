/* A project that stays loaded, so that an update redoes only what an edit reaches.
 *
 *     kith_project_touch(project, "data/goblin.yaml");
 *     if (kith_project_update(project, NULL, diagnostics, &revision) == KITH_OK &&
 *         kith_install(registry, &revision, diagnostics) == KITH_OK) {
 *         kith_project_accept(project);
 *     }
 *
 * Paths are relative to the project, with '/' and no "./"; the project's own folder is "". One
 * that the manifest leads outside starts with "../" or is absolute. Every call needs the registry
 * to itself. */
#ifndef KITH_LOADER_PROJECT_H
#define KITH_LOADER_PROJECT_H

#include "base/text/text.h"
#include "loader/discover/touch.h"
#include "registry/revision.h"

#include <kith/buffer.h>
#include <kith/loader.h>

/* Reads nothing yet. Copies the options, which may be NULL. NULL when memory runs out. */
kith_project *kith_project_create(kith_registry *registry, const kith_load_options *options);
void kith_project_destroy(kith_project *project);

/* Has updates read a copy of these bytes in place of the file, which need not exist; with NULL, the
 * file itself again. Touches the path. False, with nothing changed, when memory runs out. */
bool kith_project_overlay(kith_project *project, const char *path, const void *bytes_or_null,
                          size_t size);

/* Asked when a file that had content is now empty or missing, and when a folder that the manifest
 * names has gone. True keeps things as they were, and the next update looks and asks again. */
typedef struct kith_hold {
    bool (*holds)(const char *path, void *context);
    void *context;
} kith_hold;

/* Reads what was touched, at first everything, and adds all the project's diagnostics, exactly as a
 * cold load would. Installs nothing. On KITH_OK the revision holds what differs from the registry,
 * possibly nothing, and lasts until the next update. Otherwise KITH_ERROR_DATA, KITH_ERROR_FILE
 * (nothing to read) or KITH_ERROR_MEMORY, each with a diagnostic; the next update recovers. */
kith_status kith_project_update(kith_project *project, const kith_hold *hold_or_null,
                                kith_diagnostics *diagnostics, kith_revision *revision);

/* Says that the last revision was installed. Rejecting one needs no call: what it would have
 * changed is part of the next. */
void kith_project_accept(kith_project *project);

/* One update, kith_install and, if both succeed, the acceptance. */
kith_status kith_project_load(kith_project *project, kith_diagnostics *diagnostics);

/* After a first load that gave KITH_ERROR_DATA and these diagnostics: installs the types and
 * definitions that no error touches. KITH_ERROR_LIMIT if the load stopped early. */
kith_status kith_project_salvage(kith_project *project, kith_diagnostics *diagnostics);

/* After an update that gave KITH_OK or KITH_ERROR_DATA: installs every type and definition as far
 * as it could be read, with defaults for faulty values. For an editor to look at, never to spawn.
 */
kith_status kith_project_install_as_is(kith_project *project);

/* As kith_pack_write_memory after a load that gave KITH_OK, with the project's files in the pack.
 */
kith_status kith_project_write_moddable(const kith_project *project, kith_buffer *out,
                                        kith_diagnostics **problems);

/* Grows whenever an update reads a file and finds other bytes than it had. */
uint64_t kith_project_edit_count(const kith_project *project);

/* Writes the path that opens a project's path from the working directory. */
void kith_project_full_path(const kith_project *project, const char *path, kith_text *out);

#endif
