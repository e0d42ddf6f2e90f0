#include "loader/source/file_names.h"

#include "loader/model/path.h"

#include <string.h>

static const char *const endings[] = {".json", ".jsonc", ".yaml", ".yml"};

bool kith_name_is_skipped(const char *name) {
    return name[0] == '.' || name[0] == '#' || strncmp(name, "~$", 2) == 0 ||
           (name[0] && name[strlen(name) - 1] == '~') || strcmp(name, "__MACOSX") == 0;
}

bool kith_syntax_of(const char *name, kith_syntax *out) {
    const char *ending = strrchr(name, '.');
    for (size_t i = 0; ending && i < KITH_COUNT(endings); i++) {
        if (kith_same_letters(ending, endings[i])) {
            *out = i < 2 ? KITH_SYNTAX_JSON : KITH_SYNTAX_YAML;
            return true;
        }
    }
    return false;
}
