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
     * Otherwise that is refused, unless the list has a key. */
    bool copies_lists;
} kith_setting;

/* Adds the edit to the rewrite, whose check then says whether the field can hold the value, and
 * who follows. `written_in`, unless NULL, gets the id of the definition or record that is edited.
 * Takes time that follows the entity's ancestry, and its file's size when that is first opened. */
kith_status kith_rewrite_set(kith_rewrite *rewrite, const kith_setting *setting,
                             const char **written_in);

/* The setting's entity, as it is or would be, in the setting's mode. NULL when memory runs out. */
const kith_entity_static_data *kith_setting_view(kith_registry *registry,
                                                 const kith_setting *setting,
                                                 const kith_entity_static_data *entity);

#endif
