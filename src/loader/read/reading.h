/* Checking a document's nodes and compiling them. */
#ifndef KITH_LOADER_READ_READING_H
#define KITH_LOADER_READ_READING_H

#include "loader/internal.h"

struct kith_reading {
    kith_project *project;
    kith_project_file *file;
    kith_diagnostics *diagnostics;
    kith_item *item;
    const kith_node *root; /* of the item; may be NULL */
    kith_arena *arena;     /* for what is compiled */
    kith_unset_states *unset_states;
    size_t budget;                       /* comparisons left for hints */
    size_t mistakes;                     /* reported or spared so far */
    size_t warnings;                     /* among those */
    const char *holders[KITH_MAX_DEPTH]; /* the children that the node is within */
    size_t depth;
};

/* A budget for hints that grows with the input. */
static inline size_t kith_hint_budget(size_t bytes) {
    return 16384 + bytes / 4;
}

/* Turns to a declaration's file. */
void kith_reading_enter(kith_reading *reading, const kith_declaration *declaration);

static inline kith_spot kith_spot_of(const kith_reading *reading, const kith_node *node) {
    return (kith_spot){node->offset - reading->item->start, node->span};
}

static inline bool kith_node_is_nothing(const kith_node *node) {
    return node->kind == KITH_NODE_NULL || node->kind == KITH_NODE_EMPTY;
}

static inline bool kith_node_is_text(const kith_node *node) {
    return node->kind == KITH_NODE_PLAIN || node->kind == KITH_NODE_STRING;
}

static inline bool kith_node_is(const kith_node *scalar, const char *text) {
    return scalar->text[0] == text[0] && strcmp(scalar->text, text) == 0;
}

/* A lone dash, or nothing but the `$schema` that an editor put there. */
static inline bool kith_item_is_blank(const kith_node *node) {
    return node->kind == KITH_NODE_EMPTY || (node->kind == KITH_NODE_MAPPING && node->count == 1 &&
                                             kith_node_is(node->children, "$schema"));
}

typedef struct kith_nodes {
    const kith_node *items;
    size_t count;
} kith_nodes;

/* The elements of a list, none of null or NULL, and else the node alone. */
kith_nodes kith_one_or_many(const kith_node *node);

/* A node in a few words, for a message: "a list", "'flase'". */
typedef struct kith_phrase {
    char text[80];
} kith_phrase;

kith_phrase kith_node_phrase(const kith_node *node);

void kith_read_error(kith_reading *reading, const char *code, const kith_node *node,
                     const char *format, ...) KITH_PRINTF(4, 5);
void kith_read_warning(kith_reading *reading, const char *code, const kith_node *node, const char *format,
               ...) KITH_PRINTF(4, 5);
void kith_note_at(kith_reading *reading, const kith_project_file *file, const kith_node *node,
                  const char *message);

/* "<subject> must be <wanted>, not ...", with a hint for the usual slips. */
void kith_read_error_type(kith_reading *reading, const kith_node *node, const char *subject,
                          const char *wanted);

/* Of a key with nothing after its colon. False if the value is there. */
bool kith_read_error_empty(kith_reading *reading, const kith_node *key, const kith_node *value);

/* A hint for unquoted text that holds stray punctuation, such as `key:value`. NULL if it has none.
 */
const char *kith_punctuation_hint(const char *text);

/* The same where a colon may be meant, as in `core:fire`. */
const char *kith_punctuation_hint_in_name(const char *text);

/* Each gives a hint, or false: at such text; at a key that is such text or the end of `1,5`; at a
 * key that is the end of `Hello, world`. */
bool kith_hint_value_punctuation(kith_reading *reading, const kith_node *node);
bool kith_hint_punctuation(kith_reading *reading, const kith_node *key);
bool kith_hint_cut_text(kith_reading *reading, const kith_node *key);

/* Warn of text, and of two numbers in a list, that may not be read as they were meant. */
void kith_warn_of_text(kith_reading *reading, const kith_node *node);
void kith_warn_of_comma(kith_reading *reading, const kith_node *earlier, const kith_node *node);

/* Where a key that is at the wrong depth belongs: beneath another key, or beside it. */
typedef struct kith_right_place {
    const kith_node *key; /* NULL if there is no such place nearby */
    bool beneath;
} kith_right_place;

kith_right_place kith_find_right_place(const kith_reading *reading, const kith_node *key);

/* False if there is none to hint at. */
bool kith_hint_misplaced(kith_reading *reading, const kith_node *key);

/* Suggests from a speller, or from the fields or cases of a type. */
void kith_hint_name(kith_reading *reading, kith_speller *speller, const char *typed);
void kith_hint_part(kith_reading *reading, const kith_type *type, const char *typed);

/* The keys that a mapping may have. NULL entries are skipped. */
typedef struct kith_keys {
    const char *owner; /* "a definition" */
    const char *const *names;
    size_t count;
} kith_keys;

/* Stores each key's value, or NULL, at the key's position. False if there were other keys. */
bool kith_read_keys(kith_reading *reading, const kith_node *mapping, kith_keys keys,
                    const kith_node **values);
void kith_read_error_key(kith_reading *reading, const kith_node *key, kith_keys keys);

/* Each of these complains and gives false, NULL or fewer names for what it cannot take. */
bool kith_read_mapping(kith_reading *reading, const kith_node *node, const char *subject);
bool kith_read_flag(kith_reading *reading, const kith_node *node, const char *subject, bool *out);
bool kith_read_name(kith_reading *reading, const kith_node *node, const char *subject);
bool kith_read_key_name(kith_reading *reading, const kith_node *key, const char *subject);
const char *kith_read_doc(kith_reading *reading, const kith_node *node_or_null);
kith_names kith_read_formerly(kith_reading *reading, const kith_node *node_or_null);

/* An entity's path, shortest from the child being read, and interned. */
const char *kith_read_path(kith_reading *reading, const kith_node *node);

/* Records a use of the id that the node names. NULL if it names none. */
kith_use *kith_read_use(kith_reading *reading, const kith_node *node, kith_use_kind kind,
                        const char *subject);

/* A value that has no parts to edit: no vector, list, map, variant or struct. */
bool kith_read_scalar(kith_reading *reading, const kith_node *node, kith_field_context where,
                      void *out);
bool kith_read_wide_number(kith_reading *reading, const kith_node *node, const char *subject,
                           kith_wide_number *out);
const kith_any *kith_read_any(kith_reading *reading, const kith_node *node);

/* Fills in all of an edit but its key. The node is not empty. */
void kith_read_edit(kith_reading *reading, const kith_node *node, kith_field_context where,
                    kith_edit *edit);

/* The same for a component, a target or a case, where nothing means nothing set. */
void kith_read_fields(kith_reading *reading, const kith_node *node, const kith_type *type,
                      kith_edit *edit);

/* The same by kind, for what kith_read_edit has told apart. False if nothing could be read. */
bool kith_read_list(kith_reading *reading, const kith_node *node, kith_field_context where,
                    kith_edit *edit);
bool kith_read_map(kith_reading *reading, const kith_node *node, kith_field_context where,
                   kith_edit *edit);
bool kith_read_variant(kith_reading *reading, const kith_node *node, kith_field_context where,
                       kith_edit *edit);

/* Makes the edit set these bytes. */
bool kith_edit_set(kith_reading *reading, kith_edit *edit, const void *bytes, size_t size,
                   const kith_value_state *state);

/* A value from its slot's default and the node, written to `out`. Returns its mark. */
const kith_value_state *kith_read_value(kith_reading *reading, const kith_node *node,
                                        kith_field_context where, void *out);

/* The enum value or variant case that a scalar names. */
const kith_type_case *kith_read_case(kith_reading *reading, const kith_node *name,
                                     const kith_type *type);

/* Whether a mistake in the type's declaration may be why it lacks a field or a case. */
bool kith_type_is_partial(kith_reading *reading, const kith_type *type);

/* The V of `{$replace: V}`; NULL for any other node. */
const kith_node *kith_read_replacement(kith_reading *reading, const kith_node *node);

/* The names under a mapping's `$remove`. */
kith_nodes kith_read_removals(kith_reading *reading, const kith_node *mapping);

/* True for a key that starts with '$', of which all but `$remove` are complained about. */
bool kith_skip_operator(kith_reading *reading, const kith_node *key, const char *owner);

/* Compiles a definition or a patch into the reading's item. */
void kith_read_item(kith_reading *reading, const kith_node *node);

/* Makes a parsed data file's items anew, keeping those that are as they were. */
void kith_compile_file(kith_project *project, kith_project_file *file);

/* Whether the file must be compiled again now that the schemas have been rebuilt. */
bool kith_file_outdated(const kith_project *project, const kith_project_file *file);

/* Starts a new item, with memory of its own if it may be replaced later, and ends it. */
bool kith_item_begin(kith_reading *reading);
void kith_item_end(kith_reading *reading);

#endif
