/* Setting one value of a definition, a child or a record. */
#ifndef KITH_EDIT_SET_VALUE_H
#define KITH_EDIT_SET_VALUE_H

#include "edit/data_path.h"
#include "edit/rewrite.h"

typedef struct kith_setting {
    const kith_entity_static_data *entity; /* as installed, without active modes */
    const char *mode;                      /* one of its modes to set the value in, or NULL */
    const kith_data_path *path;
    const char *value; /* as edit/typed.h reads it */
    /* Where the value was last set, be that an ancestor or a patch. Otherwise it goes in the
     * entity's own body, as an override if it was inherited. */
    bool at_origin;
    /* Refuse if a patch would go on to change the value. Otherwise that is a warning. */
    bool exact;
    /* To set within a list that is inherited or made by an operator, write all of it out.
     * Otherwise that is refused, unless the list has a key that stays as it is. */
    bool copies_lists;
    bool null_is_none; /* and not a way to ask for the default */
    /* A map replaces what it inherits, though that has no other entries yet. */
    bool replaces_maps;
    /* The entity as other edits of the rewrite leave it, or NULL. An element or a case that it
     * gains from them is merged into, not made again. */
    const kith_entity_static_data *amid;
} kith_setting;

/* What became of a setting. It lasts as long as the rewrite. */
typedef struct kith_placement {
    const char *written_in; /* the id of the definition or record that is edited */
    kith_data_path path;    /* fitted to the entity */
    kith_node value;
    bool overruled; /* by a patch, which has been warned of */
} kith_placement;

/* Adds the edit to the rewrite, whose check then says whether the field can hold the value, and
 * who follows. `out` may be NULL. Takes time that follows the entity's ancestry, and its file's
 * size when that is first opened. */
kith_status kith_rewrite_set(kith_rewrite *rewrite, const kith_setting *setting,
                             kith_placement *out);

/* Checks a rewrite that holds one setting, and refuses it if the entity would then have another
 * value than the one asked for. */
kith_status kith_rewrite_check_setting(kith_rewrite *rewrite, const kith_setting *setting,
                                       const kith_placement *placement);

/* The halves of that, for a checked rewrite of many settings. The first gives the value that the
 * path would lead to, and says whether it is the one asked for. The place may be NULL. */
bool kith_setting_holds(kith_rewrite *rewrite, const kith_setting *setting,
                        const kith_placement *placement, kith_value *outcome);
kith_status kith_setting_refuse(kith_rewrite *rewrite, const kith_setting *setting,
                                const kith_place *place, kith_value outcome, const char *reason);

/* Whether a path that is fitted to the entity goes through an element of a keyed list, or a case of
 * a variant, that the entity lacks. */
bool kith_path_needs_making(const kith_data_path *path, const kith_entity_static_data *entity);

/* The setting's entity, as it is or would be, in the setting's mode. NULL when memory runs out. */
const kith_entity_static_data *kith_setting_view(kith_registry *registry,
                                                 const kith_setting *setting,
                                                 const kith_entity_static_data *entity);

#endif
