/* The list of files, and keeping their bytes current. */
#ifndef KITH_LOADER_SOURCE_FILES_H
#define KITH_LOADER_SOURCE_FILES_H

#include "loader/model/item.h"

kith_project_file *kith_project_find_file(const kith_project *project, const char *path);

/* Finds or adds the file. NULL when memory runs out. */
kith_project_file *kith_project_take_file(kith_project *project, const char *path);

/* Drops the files that the scan did not see, and sorts the rest. */
void kith_project_sweep_files(kith_project *project);

/* Reads a stale file, at most once in an update. */
void kith_project_refresh_file(kith_project *project, kith_project_file *file);

/* Asks the caller of the update. */
bool kith_project_holds(const kith_project *project, const char *path);

void kith_project_discard_items(kith_project *project, kith_project_file *file);
void kith_project_forget_withheld(kith_project *project, kith_project_file *file);
void kith_project_forget_constants(kith_project_file *file);
void kith_project_forget_document(kith_project_file *file);

/* Forgets all but its bytes. */
void kith_project_reset_file(kith_project *project, kith_project_file *file);
void kith_project_destroy_file(kith_project *project, kith_project_file *file);

#endif
