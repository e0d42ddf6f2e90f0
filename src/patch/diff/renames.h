/* Which static data each id's instances follow after a reload: their own, or that of the definition
 * or child that `formerly` had their id. While an instance becomes something else, its tree's ids
 * count as renamed too. */
#ifndef KITH_PATCH_DIFF_RENAMES_H
#define KITH_PATCH_DIFF_RENAMES_H

#include "binding/install.h"

typedef enum kith_id_change {
    KITH_ID_UNCHANGED,
    KITH_ID_CHANGED, /* edited, added or renamed, or in a tree whose paths may lead elsewhere */
    KITH_ID_DELETED  /* with no successor: by this reload, or a child that follows its bases */
} kith_id_change;

typedef struct kith_renames {
    const kith_registry *registry;
    uint8_t *changes_by_id; /* by id: dense, since it is asked once for every entity */
    const kith_entity_static_data **successors; /* by id; set only for KITH_ID_CHANGED */
    bool renames;                               /* some successor has another id */
    /* By new id, or NULL if no child moves within its tree: the child whose instance takes that
     * place. Where no move does, it is null or the id itself. */
    kith_static_id *movers;
} kith_renames;

/* Between prepare and commit. False when memory runs out. */
bool kith_renames_find(kith_renames *renames, const kith_installation *installation,
                       kith_arena *arena);

/* In play, where nothing is renamed otherwise: has `from` and its children give way to `to` and its
 * children of the same names. False when memory runs out; end it either way. */
bool kith_renames_begin_becoming(kith_renames *renames, const kith_entity_static_data *from,
                                 const kith_entity_static_data *to, kith_arena *arena);
void kith_renames_end_becoming(kith_renames *renames, const kith_entity_static_data *from);

/* After the installation is committed: has the ids that the game kept follow their instances. */
void kith_renames_commit(const kith_renames *renames, kith_registry *registry);

/* NULL if the id will have no static data, whether it is deleted now or was before. */
const kith_entity_static_data *kith_successor_of(const kith_renames *renames, kith_static_id id);

/* The child of the same tree whose instance moves to a new child's place; null if none. */
kith_static_id kith_mover_to(const kith_renames *renames, const kith_entity_static_data *child);

/* Whether a child's instances move within their tree. */
bool kith_child_moves(const kith_renames *renames, kith_static_id id);

/* Whether a child becomes a definition, or joins another tree than the one that holds `tree`. Its
 * instances then stay where they are. */
bool kith_child_departs(const kith_renames *renames, kith_static_id id,
                        const kith_entity_static_data *tree);

/* Whether the first is a child of the second, by their ids. Either may be NULL. */
bool kith_is_child_of(const kith_entity_static_data *child, const kith_entity_static_data *parent);

#endif
