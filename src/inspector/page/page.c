#include "inspector/page/page.h"

#include "inspector/page/catalog.h"

#include <string.h>

void kith_page_write_catalog(kith_text *out, kith_registry *registry,
                             kith_project *project_or_null) {
    static const char opening[] = "type=\"application/json\">";
    const char *rest = strstr(kith_page_html, opening) + strlen(opening);
    kith_text_add_bytes(out, kith_page_html, (size_t)(rest - kith_page_html));
    kith_catalog *catalog = kith_catalog_begin(out, registry, project_or_null);
    while (kith_catalog_step(catalog)) {
    }
    kith_catalog_end(catalog);
    kith_text_add(out, rest);
}
