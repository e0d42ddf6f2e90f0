#include "loader/resolve/ancestry.h"

#include "loader/internal.h"

/* Adds a parent after those of its ancestors that are new. False if they do not all fit. */
static bool add_line(kith_project *project, const kith_definition *parent,
                     kith_static_id *ancestors, uint32_t *count) {
    const kith_ancestry *line = &parent->resolved->ancestry;
    for (size_t i = 0; i <= line->ancestor_count; i++) {
        const kith_static_id id = i < line->ancestor_count ? line->ancestors[i] : parent->id;
        kith_definition *ancestor = kith_definition_of(project, id);
        if (ancestor->stamp != project->stamp) {
            if (*count == KITH_MAX_ANCESTORS) {
                return false;
            }
            ancestor->stamp = project->stamp;
            ancestors[(*count)++] = id;
        }
    }
    return true;
}

kith_descent kith_trace_descent(kith_project *project, kith_arena *arena,
                                kith_definition *const *parents, uint32_t parent_count) {
    kith_static_id ancestors[KITH_MAX_ANCESTORS];
    kith_static_id *ids = KITH_NEW(project, arena, kith_static_id, parent_count);
    kith_descent out = {0};
    uint32_t count = 0;
    project->stamp++; /* of those that are listed */
    for (size_t i = 0; ids && i < parent_count && !out.broken && !out.too_many; i++) {
        const kith_definition *parent = parents[i];
        ids[i] = parent->id;
        out.broken = parent->declaration && !parent->resolved;
        out.too_many = parent->resolved && !add_line(project, parent, ancestors, &count);
        if (parent->resolved && !out.first) {
            out.first = parent->resolved;
            out.applied = count;
        }
    }
    out.ancestry = (kith_ancestry){
        ids, kith_project_copy(project, arena, ancestors, count * sizeof *ancestors), parent_count,
        count};
    return out;
}
