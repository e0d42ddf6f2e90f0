#include "loader/model/resolved.h"

#include "loader/internal.h"

static bool is_named(const char *name, const char *wanted) {
    return name && name[0] == wanted[0] && (name == wanted || strcmp(name, wanted) == 0);
}

bool kith_type_stands_for(const kith_type *type, const char *name) {
    return is_named(type->name, name) || is_named(type->provides, name);
}

const kith_type *kith_resolved_provider(const kith_resolved *resolved, const char *name,
                                        const kith_type *except) {
    for (size_t i = 0; i < resolved->components.count; i++) {
        const kith_type *type = resolved->components.items[i].key;
        if (type != except && kith_type_stands_for(type, name)) {
            return type;
        }
    }
    return NULL;
}

const kith_entry *kith_resolved_child(const kith_resolved *parent, const char *name,
                                      size_t length) {
    for (size_t i = 0; i < parent->children.count; i++) {
        if (kith_name_compare(parent->children.items[i].key, name, length) == 0) {
            return &parent->children.items[i];
        }
    }
    return NULL;
}

const kith_mode **kith_mode_bodies(kith_project *project, const kith_mode *mode) {
    const kith_mode **bodies = KITH_SCRATCH(project, const kith_mode *, mode->body_count);
    for (; bodies && mode; mode = mode->earlier) {
        bodies[mode->body_count - 1] = mode;
    }
    return bodies;
}
