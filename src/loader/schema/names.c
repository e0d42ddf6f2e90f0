#include "loader/schema/names.h"

#include "loader/read/errors.h"
#include "loader/read/names.h"
#include "loader/read/occurrences.h"

void kith_claim_former_names(kith_reading *reading, const kith_node *node,
                             const kith_dictionary *present, kith_dictionary *taken) {
    const kith_nodes names = kith_one_or_many(node);
    for (size_t i = 0; i < names.count; i++) {
        const kith_node *name = &names.items[i];
        if (!kith_node_is_text(name)) {
            continue;
        }
        if (kith_dictionary_find(present, name->text, name->length)) {
            kith_read_warning(reading, "former-name", name,
                              "'%s' is still in use, so it has no effect as a former name",
                              name->text);
        } else if (kith_dictionary_find(taken, name->text, name->length)) {
            kith_read_error(reading, "former-name", name, "'%s' is given as a former name twice",
                            name->text);
        } else {
            kith_project_add_key(reading->project, taken, name->text, name->length);
        }
    }
}

const char *kith_present_type_name(kith_reading *reading, const char *former) {
    const kith_schemas *schemas = &reading->project->schemas;
    const size_t count =
        kith_budget_spend(&reading->budget, schemas->list.count / 8) ? schemas->list.count : 0;
    for (size_t i = 0; i < count; i++) {
        if (kith_names_contain(schemas->list.items[i]->type.formerly, former)) {
            return schemas->list.items[i]->type.name;
        }
    }
    return NULL;
}

kith_names kith_read_component_names(kith_reading *reading, const kith_node *node) {
    kith_schemas *schemas = &reading->project->schemas;
    const kith_nodes nodes = kith_one_or_many(node);
    const char **names = KITH_NEW(reading->project, &schemas->arena, const char *, nodes.count);
    size_t count = 0;
    for (size_t i = 0; names && i < nodes.count; i++) {
        const kith_node *name = &nodes.items[i];
        if (!kith_read_name(reading, name, "a component's name")) {
            continue;
        }
        kith_note_name(reading, (kith_name_use){KITH_NAME_TYPE, KITH_NAME_USES, NULL}, name);
        const kith_declaration *found = kith_schemas_find(schemas, name->text, name->length);
        if ((found && found->type.kind == KITH_KIND_COMPONENT) ||
            kith_dictionary_find(&schemas->provided, name->text, name->length)) {
            names[count++] = name->text;
        } else if (found) {
            kith_read_error(reading, "unknown-component", name, "'%s' is %s, not a component",
                            name->text, kith_kind_phrase(found->type.kind));
        } else if (!kith_words_contain(&schemas->unsure, name->text)) {
            kith_read_error(reading, "unknown-component", name, "there is no component '%s'",
                            name->text);
            const char *present = kith_present_type_name(reading, name->text);
            if (present) {
                kith_hint_renamed(reading, present);
            } else {
                kith_hint_name(reading, &schemas->components, name->text);
            }
        }
    }
    return (kith_names){names, count};
}
