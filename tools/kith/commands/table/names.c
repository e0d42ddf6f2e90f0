#include "commands/table/names.h"

#include "edit/data_path.h"
#include "editing.h"
#include "loader/model/path.h"
#include "registry/records.h"

const char *kith_cli_trimmed(kith_cli_names *names, const char *text) {
    text += strspn(text, " \t\n");
    size_t length = strlen(text);
    while (length && strchr(" \t\n", text[length - 1])) {
        length--;
    }
    const char *copy =
        text[length] ? kith_arena_string(&names->rewrite->arena, text, length) : text;
    if (!copy) {
        (void)kith_rewrite_no_memory(names->rewrite);
    }
    return copy ? copy : "";
}

const kith_entity_static_data *kith_cli_row_entity(kith_cli_names *names, const char *id) {
    const kith_registry *registry = names->rewrite->registry;
    const kith_entity_static_data *entity = kith_cli_entity_named(registry, names->row_type, id);
    if (entity || names->row_type) {
        return entity ? entity : kith_record_once_named(registry, names->row_type->name, id);
    }
    const kith_static_id renamed = kith_former_ids_follow(&names->former_ids, registry, id);
    if (names->former_ids.failed) {
        (void)kith_rewrite_no_memory(names->rewrite);
    }
    return kith_static_data(registry, renamed);
}

/* Whether the text starts with that name, in any letter case, as one or more of its parts. */
static bool starts_like(const char *text, const char *name) {
    while (*name && kith_lower(*name) == kith_lower(*text)) {
        name++;
        text++;
    }
    return !*name && (!*text || *text == '.');
}

/* Gives the start of a column's name the letter case of the one component, or with a holder the one
 * field, that it can mean; and so on down. */
static void mend_case(const kith_registry *registry, const kith_type *holder, char *text) {
    const kith_type *found = NULL;
    const char *name = NULL;
    size_t matches = 0;
    for (size_t i = 0; i < (holder ? holder->field_count : kith_type_count(registry)); i++) {
        const kith_type *type = holder ? holder->fields[i].type : kith_type_at(registry, i);
        const char *candidate = holder ? holder->fields[i].name : type->name;
        if ((holder || type->kind == KITH_KIND_COMPONENT) && starts_like(text, candidate)) {
            found = type;
            name = candidate;
            matches++;
        }
    }
    for (; matches == 1 && *name; name++) {
        *text++ = *name;
    }
    if (matches == 1 && *text) {
        mend_case(registry, found, text + 1);
    }
}

bool kith_cli_renew_column(kith_cli_names *names, const char **name) {
    kith_rewrite *rewrite = names->rewrite;
    char *mended = kith_arena_string(&rewrite->arena, *name, strlen(*name));
    kith_text text = {.allocator = rewrite->allocator};
    bool is_field = false;
    if (mended) {
        mend_case(rewrite->registry, names->row_type, mended);
        is_field = kith_data_path_renew(&rewrite->arena, rewrite->registry, names->row_type, mended,
                                        &text);
    }
    const char *renewed =
        mended && !text.failed
            ? kith_arena_string(&rewrite->arena, kith_text_string(&text), text.length)
            : NULL;
    kith_text_release(&text);
    if (!renewed) {
        (void)kith_rewrite_no_memory(rewrite);
    }
    *name = renewed ? renewed : *name;
    return is_field;
}
