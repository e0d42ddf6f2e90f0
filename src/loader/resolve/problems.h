/* Diagnostics about resolved definitions, kept until those are redone. */
#ifndef KITH_LOADER_RESOLVE_PROBLEMS_H
#define KITH_LOADER_RESOLVE_PROBLEMS_H

#include "base/diagnostics/diagnostics.h"
#include "loader/model/definition.h"

/* A diagnostic about a resolved definition. It is kept with sites, not places, as lines move. */
struct kith_problem {
    kith_severity severity;
    const char *code, *message, *hint, *note;
    kith_site site, note_site;
    const char *renamed; /* the present name, in place of a hint */
    const void *holder;  /* the entity, if descendants find the same here: one reports it */
    bool in_mode;
    bool clears; /* is none itself, and withdraws those with its site and code */
    const kith_definition *owner;
    struct kith_problem *next;
};

/* Adds an error, which the caller may fill in further. NULL when memory runs out. */
kith_problem *kith_add_error(kith_project *project, kith_definition *owner, const char *code,
                             kith_site site, const char *format, ...) KITH_PRINTF(5, 6);

/* Text that lasts as long as the owner's problems; NULL when memory runs out. */
const char *kith_problem_text(kith_project *project, kith_definition *owner, const char *format,
                              ...) KITH_PRINTF(3, 4);

void kith_report_problems(kith_project *project, kith_diagnostics *diagnostics);

/* For a hint's "did ... mean". An editor puts what "you" meant at the error's place, but a
 * default's error is shown at the definition's id. */
static inline const char *kith_site_author(kith_site site) {
    return site.item ? "you" : "the default";
}

#endif
