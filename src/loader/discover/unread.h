/* What a scan says of files and folders that it misses or passes over. */
#ifndef KITH_LOADER_DISCOVER_UNREAD_H
#define KITH_LOADER_DISCOVER_UNREAD_H

#include "base/dictionary.h"
#include "loader/model/file.h"

/* A diagnostic of the layout about a whole file or folder. The reason ends the message. */
void kith_report_path(kith_project *project, kith_severity severity, const char *code,
                      const char *path, const char *message, const char *reason);

/* The status that listing it gives. */
kith_status kith_look_for_folder(kith_project *project, const char *path);

/* Hints at what a folder that does not exist was meant to be. */
void kith_hint_folder(kith_project *project, const char *path);

/* Warns if a file with another ending was probably meant to be read: `a.ymal`, `a.yaml.txt`. */
void kith_check_unread_file(kith_project *project, const char *path);

/* Whether the name is `kith` in any letter case, with an ending that was meant to be read. */
bool kith_name_is_like_manifest(const char *name);

/* Once all is scanned, warns of files left in a layer's own folder that look like its manifest, or
 * like schemas or data. */
void kith_check_layer_folder(kith_project *project, const char *folder);

/* Warns if a default folder is absent by mistake. `claimed` holds the folders that are read, and
 * a bare mod is one without a manifest. */
void kith_check_absent_folder(kith_project *project, const kith_dictionary *claimed,
                              const char *path, kith_role role, bool bare_mod);

#endif
