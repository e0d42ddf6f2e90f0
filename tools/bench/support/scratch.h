/* Files and folders: the run's temporary one, and reading a project's. */
#ifndef BENCH_SCRATCH_H
#define BENCH_SCRATCH_H

#include "support/support.h"

#include <stdio.h>

/* A path in the temporary folder, which is made on first use and removed at exit. Returns whether
 * something is there already. */
bool bench_scratch_path(char path[BENCH_PATH_SIZE], const char *name, size_t number);

/* The JSON and YAML files in a project's schema and data folders, its mods' included. The caller
 * frees each and the list. */
char **bench_list_project(const char *folder, size_t *count);

/* A whole file with a terminator, which the caller frees. */
char *bench_read_file(const char *path, size_t *size);

/* Creates or replaces a file. */
FILE *bench_create_file(const char *path);

/* Copies all that is not hidden beneath one folder into another, which must not exist yet. */
void bench_copy_folder(const char *from, const char *to);

bool bench_is_json(const char *path);

#endif
