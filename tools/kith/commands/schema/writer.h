/* The part of a JSON Schema that depends on the project. A reference to a type or to a set of ids
 * notes that its entry is wanted, and finishing writes all those entries. */
#ifndef KITH_CLI_SCHEMA_WRITER_H
#define KITH_CLI_SCHEMA_WRITER_H

#include "base/arena.h"
#include "base/dictionary.h"
#include "base/text/text.h"

#include <kith/record.h>

typedef struct kith_editor_entry {
    const kith_type *type; /* NULL: the ids of the definitions that have `has` */
    kith_names has;
    bool abstract; /* those too */
} kith_editor_entry;

typedef struct kith_editor_writer {
    kith_text *out;
    const kith_registry *registry;
    kith_arena arena;
    kith_text key;
    kith_dictionary keys;
    KITH_VECTOR(kith_editor_entry) entries; /* in the order of the keys */
} kith_editor_writer;

kith_editor_writer kith_editor_start(kith_text *out, const kith_registry *registry);

/* Writes the wanted entries, each after a comma, and releases the writer. */
void kith_editor_finish(kith_editor_writer *writer);

/* Each writes a whole `{"$ref": ...}`. The second offers ids, and accepts anything. */
void kith_editor_refer(kith_editor_writer *writer, const kith_type *type);
void kith_editor_refer_to_ids(kith_editor_writer *writer, kith_names has, bool abstract);

/* A whole schema that offers the ids of a type's records, and accepts anything. */
void kith_editor_offer_records(kith_editor_writer *writer, const kith_type *type, bool abstract);

/* Names to choose from, each with its doc: `"enum": [...], "enumDescriptions": [...]`. */
typedef struct kith_editor_choices {
    kith_text *out;
    kith_text docs;
    size_t count;
    bool documented;
} kith_editor_choices;

kith_editor_choices kith_editor_choices_start(kith_text *out);
void kith_editor_choices_add(kith_editor_choices *choices, const char *name, const char *doc);
void kith_editor_choices_finish(kith_editor_choices *choices);

/* For a name such as `2` or `no`: a comma, and the schema of what an editor takes it for when it is
 * not quoted. */
void kith_editor_write_lookalike(kith_text *out, const char *name);

#endif
