#include "commands/lsp/match.h"

#include "loader/model/path.h"

kith_lsp_fit kith_lsp_match(const char *name, const char *typed) {
    bool skipped = false;
    for (; *name && *typed; name++) {
        const bool same = kith_lower(*name) == kith_lower(*typed);
        skipped |= !same;
        typed += same;
    }
    return *typed    ? KITH_LSP_DOES_NOT_FIT
           : skipped ? KITH_LSP_FITS_LOOSELY
           : *name   ? KITH_LSP_FITS_START
                     : KITH_LSP_FITS_WHOLE;
}
