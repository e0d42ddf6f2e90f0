/* The page, which the build makes from the files of web/. */
#ifndef KITH_INSPECTOR_PAGE_PAGE_H
#define KITH_INSPECTOR_PAGE_PAGE_H

#include "loader/project.h"

/* As the inspector serves it: with no definitions in it, it asks the game. */
extern const char kith_page_html[];

/* Its content security policy, which lets only its own script and style run. */
extern const char kith_page_policy[];

/* The same page with the definitions in it, which needs no game. `out` is text in memory. */
void kith_page_write_catalog(kith_text *out, kith_registry *registry,
                             kith_project *project_or_null);

#endif
