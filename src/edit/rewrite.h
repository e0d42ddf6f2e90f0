/* A change to a project's files: validated first, then written whole or not at all.
 *
 *     kith_rewrite_begin(&rewrite, project, diagnostics);
 *     kith_rewrite_set(&rewrite, &setting, NULL);    or a rename, or edits to kith_rewrite_file
 *     if (kith_rewrite_check(&rewrite) == KITH_OK) {
 *         kith_rewrite_diff(&rewrite, false, &text);
 *         kith_rewrite_write(&rewrite);              and later, perhaps, kith_rewrite_undo
 *     }
 *     kith_rewrite_release(&rewrite);
 *
 * The project must be up to date and installed, and stay so until the rewrite has been checked. A
 * check installs nothing, but needs the registry to itself and leaves in it the static data that it
 * tried. Every failure is reported, and one before the write sticks. */
#ifndef KITH_EDIT_REWRITE_H
#define KITH_EDIT_REWRITE_H

#include "base/dictionary.h"
#include "edit/text/edits.h"
#include "edit/write.h"
#include "loader/project.h"

typedef struct kith_rewritten_file {
    kith_draft draft;
    bool overlaid; /* the project had it from memory, not from the disk */
} kith_rewritten_file;

struct kith_rewrite {
    kith_project *project;
    kith_registry *registry;
    const kith_allocator *allocator;
    kith_diagnostics *diagnostics;
    kith_status status;
    KITH_VECTOR(kith_rewritten_file *) files; /* that were opened, whether or not they differ */
    kith_dictionary paths;                    /* numbers as in `files` */
    /* After a check: the definitions and records that would differ, as they would be. */
    KITH_VECTOR(const kith_entity_static_data *) revised;
    KITH_VECTOR(const kith_entity_static_data *) outcomes; /* those, and all their children */
    kith_dictionary outcome_ids;                           /* numbers as in `outcomes` */
    kith_arena arena;
};

void kith_rewrite_begin(kith_rewrite *rewrite, kith_project *project,
                        kith_diagnostics *diagnostics);
void kith_rewrite_release(kith_rewrite *rewrite);

/* The draft of one of the project's schema or data files, and of no other. NULL after a failure. */
kith_draft *kith_rewrite_file(kith_rewrite *rewrite, const char *path);

/* Settles the drafts, which is all that a caller needs who takes their bytes elsewhere. */
kith_status kith_rewrite_settle(kith_rewrite *rewrite);

/* Loads the project as the rewrite would leave it, redoing only what it reaches, and reports the
 * errors and warnings that it would bring. KITH_ERROR_DATA if it would not be valid. */
kith_status kith_rewrite_check(kith_rewrite *rewrite);

/* The halves of a check, for a caller that edits on in between. The first has the project read the
 * drafts and adds all its diagnostics to `found`; the second puts it back and does the same. Errors
 * in the data do not stick. */
kith_status kith_rewrite_stage(kith_rewrite *rewrite, kith_diagnostics *found);
kith_status kith_rewrite_unstage(kith_rewrite *rewrite, kith_diagnostics *found);

/* After a check: a definition, child or record as it would be. Takes constant time. */
const kith_entity_static_data *kith_rewrite_outcome(const kith_rewrite *rewrite,
                                                    const kith_entity_static_data *present);

/* After a check: how many definitions and records would differ beside the one with this id. */
size_t kith_rewrite_followers(const kith_rewrite *rewrite, const char *id);

/* Of the settled files that differ: how many, and a unified diff of them. One that is `to_apply`
 * has the files' own CRLF and byte order marks, and so is not for a terminal. */
size_t kith_rewrite_file_count(const kith_rewrite *rewrite);
void kith_rewrite_diff(const kith_rewrite *rewrite, bool to_apply, kith_text *out);

/* For those who make edits: report an error and make it stick. The place may be NULL. */
kith_status kith_rewrite_refuse(kith_rewrite *rewrite, const char *code, const kith_place *place,
                                const char *format, ...) KITH_PRINTF(4, 5);
kith_status kith_rewrite_no_memory(kith_rewrite *rewrite);

#endif
