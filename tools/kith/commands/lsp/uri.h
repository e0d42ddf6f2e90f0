/* Between file URIs and absolute paths with '/'. With `windows`, a path may start with a drive,
 * whose letter is put in upper case, or with //server. */
#ifndef KITH_CLI_LSP_URI_H
#define KITH_CLI_LSP_URI_H

#include "base/arena.h"

/* NULL if it names no file that can be opened from here. */
const char *kith_lsp_path_of_uri(kith_arena *arena, const char *uri, bool windows);

const char *kith_lsp_uri_of_path(kith_arena *arena, const char *path);

#endif
