/* Reading and checking a save's sections. */
#ifndef KITH_PERSIST_SAVEFILE_ATTRIBUTES_H
#define KITH_PERSIST_SAVEFILE_ATTRIBUTES_H

#include "persist/savefile/save_file.h"

/* Ahead of any reference to an entity. */
void kith_read_outside(kith_save_file *file);

/* All the others, after the records that they are about. */
void kith_read_attributes(kith_save_file *file);

/* An entity's extras, to write to; NULL on failure. */
kith_saved_extras *kith_saved_extras_make(kith_save_file *file, size_t position);

/* Whether it is the names of children, joined by '/', and no deeper than a definition's tree. */
bool kith_is_child_path(const char *path);

#endif
