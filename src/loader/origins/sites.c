#include "loader/origins/sites.h"

#include "loader/internal.h"
#include "loader/source/parse.h"

const kith_resolved *kith_resolved_of(const kith_project *project, kith_static_id id,
                                      const kith_definition **root) {
    *root = kith_definition_of(project, id);
    return *root ? (*root)->resolved
                 : kith_resolved_named(project, kith_static_id_name(project->registry, id), root);
}

kith_origin kith_origin_of(kith_project *project, kith_site site) {
    if (!site.item) {
        return (kith_origin){.place = {.file = "", .path = "", .text = ""}};
    }
    const kith_item *item = site.item;
    return (kith_origin){item->definition ? item->definition->name : NULL, item->file->mod,
                         item->patch, kith_site_place(project, site, NULL)};
}

kith_site kith_declaration_site(const kith_project *project, const char *type_name,
                                const char *field_name) {
    const kith_declaration *declaration =
        kith_schemas_find(&project->schemas, type_name, strlen(type_name));
    if (!declaration || !declaration->file) {
        return (kith_site){0};
    }
    declaration = declaration->row ? declaration->row : declaration;
    const kith_type_field *field = kith_type_find_field(&declaration->type, field_name);
    const kith_node *node =
        field ? declaration->sources[field - declaration->fields].name : declaration->name;
    return (kith_site){declaration->file->items.items[0], {node->offset, node->span}};
}
