#include "persist/codec/sections.h"

static const struct {
    const char *name;
    kith_format format;
} sections[KITH_SECTION_COUNT] = {[KITH_SECTION_SPARSE] = {"sparse", KITH_FORMAT_PACK},
                                  [KITH_SECTION_ABSTRACT] = {"abstract", KITH_FORMAT_SAVE},
                                  [KITH_SECTION_BUILDERS] = {"builders", KITH_FORMAT_SAVE},
                                  [KITH_SECTION_FALLBACKS] = {"fallbacks", KITH_FORMAT_SAVE}};

const char *kith_section_name(kith_section_id section) {
    return sections[section].name;
}

kith_section_id kith_section_find(kith_format format, const char *name) {
    size_t i = 0;
    while (i < KITH_SECTION_COUNT &&
           (sections[i].format != format || strcmp(sections[i].name, name) != 0)) {
        i++;
    }
    return (kith_section_id)i;
}
