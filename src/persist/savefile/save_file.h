/* The part of a save that says what is in it, read and checked with no project at hand. The values
 * follow in the decoder's input: the entities' in order, then the pairs. */
#ifndef KITH_PERSIST_SAVEFILE_SAVE_FILE_H
#define KITH_PERSIST_SAVEFILE_SAVE_FILE_H

#include "persist/savefile/save_format.h"
#include "world/memos/memos.h"

typedef struct kith_saved_component {
    const kith_type *type; /* its name and saved fields */
    kith_saved_kind kind;
    bool has_items; /* a save hook's items follow the fields */
} kith_saved_component;

typedef struct kith_saved_relation {
    uint32_t component;
    const char *target;
    const char *builder; /* as for a part; a save of version 1 does not know it */
} kith_saved_relation;

/* What a definition was made of when the save was written, to tell what an instance has lost from
 * what the definition has gained since. */
typedef struct kith_saved_definition {
    kith_file_string *id;
    uint32_t *components;
    const char **children;
    kith_saved_relation *relations;
    size_t component_count, child_count, relation_count;
    kith_names modes; /* that were active; the components are as they were in those */
    bool abstract;
} kith_saved_definition;

typedef struct kith_saved_part {
    uint32_t component;
    kith_saved_basis basis;
    kith_broadcasting broadcasting;
    kith_file_string *source; /* with KITH_BASIS_SOURCE or KITH_BASIS_LEFTOVER */
    const char *builder;      /* its static-data type; NULL if named like the component */
} kith_saved_part;

/* What a child that has left its parent becomes if its definition is gone. */
typedef struct kith_saved_fallback {
    bool exists;
    bool needed;                       /* the definition was gone already */
    const kith_saved_definition *base; /* NULL if the child extended nothing */
} kith_saved_fallback;

/* A component that play added though the definition has it, or removed though that lacks it. */
typedef struct kith_saved_change {
    uint32_t component;
    kith_game_change change;
} kith_saved_change;

/* What entities with the same definition and components share. */
typedef struct kith_saved_group {
    const kith_saved_definition *definition; /* or NULL */
    kith_saved_fallback fallback;
    bool has_uid;
    kith_saved_part *parts;
    size_t part_count;
    kith_saved_change *changes;
    size_t change_count;
} kith_saved_group;

typedef struct kith_saved_entity {
    uint32_t group;
    uint32_t parent;     /* a reference to an earlier entity; "not saved" for another part's */
    uint32_t name;       /* see KITH_SAVED_NAME_NONE */
    uint32_t uid_offset; /* into the file; 0 without a UID */
} kith_saved_entity;

/* What the world remembered about one entity: a draw, a mark, a change to a pair or a lost child.
 */
typedef struct kith_saved_memo {
    struct kith_saved_memo *next;
    kith_memo_sort sort;
    uint32_t component;
    uint32_t detail; /* a position in the component's fields, or that of the pair's target */
    uint64_t value;
    const char *path; /* of a child */
} kith_saved_memo;

/* What few entities have. */
typedef struct kith_saved_extras {
    kith_saved_memo *memos, *last_memo; /* the lost children are last */
    uint32_t host; /* the reference to its parent, if that is of another part */
    bool disabled;
} kith_saved_extras;

/* A relation's pair or a link's, which its values follow. */
typedef struct kith_saved_pair {
    uint32_t component;
    uint32_t holder;  /* a position */
    uint32_t target;  /* a reference; null for a link */
    uint32_t defined; /* which of the saved definition's relations it is, from 1; 0 if added */
} kith_saved_pair;

typedef struct kith_save_file {
    kith_decoder decoder; /* first, so that the readers of attributes find the file */
    uint32_t options;
    kith_saved_component *components;
    kith_saved_definition *definitions;
    kith_saved_group *groups;
    kith_saved_entity *entities; /* the decoder has their count */
    kith_saved_extras *extras;   /* by position; NULL if no entity has any */
    kith_uid *outside;           /* of other parts' entities; the decoder has their count */
    const char **mods;
    size_t component_count, definition_count, group_count, mod_count;
} kith_save_file;

/* As kith_decoder_open, and released through the decoder. */
kith_status kith_save_file_open(kith_save_file *file, const kith_persist_call *call,
                                kith_registry *registry, const void *bytes, size_t size);

kith_uid kith_saved_uid(const kith_save_file *file, const kith_saved_entity *entity);

bool kith_group_has(const kith_saved_group *group, uint32_t component);

/* NULL if the entity has none. */
static inline const kith_saved_definition *kith_saved_definition_at(const kith_save_file *file,
                                                                    uint32_t position) {
    return file->groups[file->entities[position].group].definition;
}

static inline const kith_saved_extras *kith_saved_extras_at(const kith_save_file *file,
                                                            size_t position) {
    static const kith_saved_extras none = {0};
    return file->extras ? &file->extras[position] : &none;
}

/* These give zero or false once the input has failed. */
size_t kith_read_pair_count(kith_save_file *file);
bool kith_read_pair(kith_save_file *file, kith_saved_pair *out);

/* The static-data type that built a pair; NULL if it is named like the relation, or unknown. */
const char *kith_pair_builder(const kith_save_file *file, const kith_saved_pair *pair);

#endif
