/* What a name stands for, and everywhere that each such thing is written. References, renaming and
 * going to a declaration all start here. The project must keep its occurrences. */
#ifndef KITH_EDIT_MEANINGS_H
#define KITH_EDIT_MEANINGS_H

#include "base/arena.h"
#include "loader/origins/occurrences.h"

/* One definition, child, record, type, field, case, mode or constant. A child or a mode is one
 * thing in all the entities that inherit it from one another, which the installed data tells. */
typedef struct kith_meaning {
    kith_name_kind kind;
    const char *owner; /* as in its first declaration; may be NULL */
    const char *name;
    const kith_occurrence *occurrences; /* by file and place, with repeats, without `formerly` */
    size_t count;
    kith_names holders; /* of a child or a mode: the entities that have or name it */
} kith_meaning;

/* Lasts until the project's next update. Release it whatever the result. */
typedef struct kith_meanings {
    KITH_VECTOR(kith_meaning) list; /* by kind, name and owner */
    kith_arena arena;
} kith_meanings;

/* All that the text may mean. It is a name alone, or follows its owner's: `Health.max`,
 * `Reagent.water`, `goblin/dagger`, `wolf.tame`. Takes time that follows the project's size. False
 * when memory runs out. */
bool kith_find_meanings(const kith_project *project, const char *text, kith_meanings *out);

/* All that is declared and that no file uses. Children and modes,
 * which only a game would use, are left out. */
bool kith_find_unused(const kith_project *project, kith_meanings *out);

void kith_meanings_release(kith_meanings *meanings);

/* Among the meanings of an occurrence's name, its own; NULL for a `formerly`. */
const kith_meaning *kith_meaning_of(const kith_meanings *meanings,
                                    const kith_occurrence *occurrence);

/* NULL if nothing declares it. */
const kith_occurrence *kith_meaning_declaration(const kith_meaning *meaning);

/* Whether two are the same bytes of one file, as through an alias or a constant. */
bool kith_same_occurrence(const kith_occurrence *left, const kith_occurrence *right);

/* Writes its name after its owner's. */
void kith_text_add_meaning(kith_text *text, const kith_meaning *meaning);

/* "definition", "field". NULL past the last kind. */
const char *kith_name_kind_word(size_t kind);

#endif
