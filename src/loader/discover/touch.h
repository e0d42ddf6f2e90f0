/* What a watcher needs: the files and folders of a project, and what a changed path means. */
#ifndef KITH_LOADER_DISCOVER_TOUCH_H
#define KITH_LOADER_DISCOVER_TOUCH_H

#include <stdbool.h>
#include <stddef.h>

typedef struct kith_project kith_project;

/* Says that a file or a folder, with all beneath it, may have been changed, made or deleted.
 * Returns false if the path cannot matter, as with an editor's swap file. Cannot fail. */
bool kith_project_touch(kith_project *project, const char *path);

/* Has the next update list and read everything again. Files with the same bytes are not redone. */
void kith_project_touch_all(kith_project *project);

/* As of the last update, even a failed one, and valid until the next. NULL past the end.
 * The files are the manifests, schemas and definitions, unreadable ones included. */
size_t kith_project_file_count(const kith_project *project);
const char *kith_project_file_at(const kith_project *project, size_t index);
bool kith_project_has_file(const kith_project *project, const char *path);

/* The folders to watch, each without those beneath it: the project's and the mods' own, every one
 * that was listed (assets too), and those on the way to any that was looked for. Some may not
 * exist. */
size_t kith_project_folder_count(const kith_project *project);
const char *kith_project_folder_at(const kith_project *project, size_t index);

#endif
