#include <kith/types.h>

const char *kith_status_text(kith_status status) {
#define STATUS_CASE(name, text)                                                                    \
    case name:                                                                                     \
        return text;
    switch (status) { KITH_STATUSES(STATUS_CASE) }
    return "unknown status";
}

#define SPELL(number) #number
#define VERSION(major, minor, patch) SPELL(major) "." SPELL(minor) "." SPELL(patch)

const char *kith_version(void) {
    return VERSION(KITH_VERSION_MAJOR, KITH_VERSION_MINOR, KITH_VERSION_PATCH);
}
