#include "persist/codec/sections.h"

static const struct {
    const char *name;
    kith_format format;
} sections[KITH_SECTION_COUNT] = {
    [KITH_SECTION_SPARSE] = {"sparse", KITH_FORMAT_PACK},
    [KITH_SECTION_ABSTRACT] = {"abstract", KITH_FORMAT_SAVE},
    [KITH_SECTION_BUILDERS] = {"builders", KITH_FORMAT_SAVE},
    [KITH_SECTION_FALLBACKS] = {"fallbacks", KITH_FORMAT_SAVE},
    [KITH_SECTION_LOST] = {"lost", KITH_FORMAT_SAVE},
    [KITH_SECTION_OUTSIDE] = {"outside", KITH_FORMAT_SAVE},
    [KITH_SECTION_DISABLED] = {"disabled", KITH_FORMAT_SAVE},
    [KITH_SECTION_MODES] = {"modes", KITH_FORMAT_SAVE},
    [KITH_SECTION_CHANGES] = {"changes", KITH_FORMAT_SAVE},
    [KITH_SECTION_MARKS] = {"marks", KITH_FORMAT_SAVE},
    [KITH_SECTION_DRAWS] = {"draws", KITH_FORMAT_SAVE},
    [KITH_SECTION_MODS] = {"mods", KITH_FORMAT_SAVE},
    [KITH_SECTION_KEYS] = {"keys", KITH_FORMAT_PACK},
    [KITH_SECTION_ROWS] = {"rows", KITH_FORMAT_PACK},
    [KITH_SECTION_OPTIONS] = {"options", KITH_FORMAT_PACK},
    [KITH_SECTION_EXCLUSIVE] = {"exclusive", KITH_FORMAT_PACK},
    [KITH_SECTION_WITH_TARGET] = {"despawn_with_target", KITH_FORMAT_PACK},
    [KITH_SECTION_RECORDS] = {"records", KITH_FORMAT_PACK},
    [KITH_SECTION_PACKED_MODES] = {"modes", KITH_FORMAT_PACK},
    [KITH_SECTION_PACKED_MODS] = {"mods", KITH_FORMAT_PACK},
    [KITH_SECTION_SOURCES] = {"sources", KITH_FORMAT_PACK},
};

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
