/* Records: named rows of static data that are never spawned, such as recipes or damage types.
 *
 * Each record type has ids of its own. A kith_record is stable over reloads, and what it leads to
 * lasts as long as the registry. Any thread may read, as in <kith/registry.h>. */
#ifndef KITH_RECORD_H
#define KITH_RECORD_H

#include <kith/registry.h>

static inline bool kith_record_is_null(kith_record record) {
    return record.index == 0;
}

static inline bool kith_record_equal(kith_record left, kith_record right) {
    return left.index == right.index;
}

/* The start of every registry, for kith_record_fields alone. */
typedef struct kith_record_table {
    const void **fields;
    size_t count;
} kith_record_table;

/* The record's struct as it is now, in the schema's layout; NULL for a null or unknown handle. A
 * record that a reload deleted keeps its last one. Ask again after a reload to see the edits. */
static inline const void *kith_record_fields(const kith_registry *registry, kith_record record) {
#ifdef __cplusplus
    const kith_record_table *table = reinterpret_cast<const kith_record_table *>(registry);
    return table && record.index < table->count ? table->fields[record.index] : nullptr;
#else
    const kith_record_table *table = (const kith_record_table *)(const void *)registry;
    return table && record.index < table->count ? table->fields[record.index] : NULL;
#endif
}

/* The same as a value, for the readers of <kith/value.h>. */
KITH_API kith_value kith_record_value(const kith_registry *registry, kith_record record);

/* The record of that type with that id, else the one that formerly had it; null if none. */
KITH_API kith_record kith_record_find(const kith_registry *registry, const char *type_name,
                                      const char *name);

/* The id, even of a record since deleted; NULL for a null or unknown handle. */
KITH_API const char *kith_record_name(const kith_registry *registry, kith_record record);

/* The handle itself, unless a reload has renamed its record: then the one that the data has for
 * it. Compare a kept handle with others through this. */
KITH_API kith_record kith_record_current(const kith_registry *registry, kith_record record);

typedef struct kith_records {
    const kith_record *items;
    size_t count;
} kith_records;

/* A type's records, abstract ones included, sorted bytewise by id. Takes logarithmic time. The
 * array lasts until the next load or reload. */
KITH_API kith_records kith_records_of(const kith_registry *registry, const char *type_name);

typedef struct kith_record_info {
    const char *name, *type_name;
    const char *doc; /* empty if none */
    kith_names formerly;
    kith_records parents; /* what it extends, as written */
    bool abstract;
    bool deleted; /* by a reload: the rest is as it last was */
} kith_record_info;

/* False, with `out` left alone, for a null or unknown handle. */
KITH_API bool kith_record_describe(const kith_registry *registry, kith_record record,
                                   kith_record_info *out);

/* Whether the record is `ancestor` or descends from it, through renames. Costs as much as it has
 * ancestors. */
KITH_API bool kith_record_is_a(const kith_registry *registry, kith_record record,
                               kith_record ancestor);

#endif
