#include "loader/resolve/cycles.h"

#include "loader/internal.h"
#include "loader/resolve/problems.h"

typedef struct arrival {
    kith_definition *definition;
    const kith_use *by;
    size_t from;
} arrival;

/* Breadth first, so the cycle is a shortest one. Returns the arrival back at the start. */
static size_t search(kith_project *project, arrival *arrivals, uint64_t unvisited) {
    size_t count = 1;
    for (size_t at = 0; at < count; at++) {
        const kith_definition *definition = arrivals[at].definition;
        for (size_t i = 0; i < definition->item_count; i++) {
            for (const kith_use *use = definition->items[i]->uses; use; use = use->next) {
                if (!kith_use_inherits(use) || use->target->stamp != unvisited) {
                    continue;
                }
                use->target->stamp = ++project->stamp;
                arrivals[count] = (arrival){use->target, use, at};
                if (use->target == arrivals[0].definition) {
                    return count;
                }
                count++;
            }
        }
    }
    return 0;
}

void kith_report_cycle(kith_project *project, kith_definition *const *members, size_t count) {
    arrival *arrivals = KITH_SCRATCH(project, arrival, count + 1);
    const kith_use **steps = KITH_SCRATCH(project, const kith_use *, count);
    if (!arrivals || !steps) {
        return;
    }
    const uint64_t unvisited = ++project->stamp;
    kith_definition *start = members[0];
    for (size_t i = 0; i < count; i++) {
        members[i]->stamp = unvisited;
        start = strcmp(members[i]->name, start->name) < 0 ? members[i] : start;
    }
    arrivals[0].definition = start;
    size_t length = 0;
    bool contains = false;
    size_t at = search(project, arrivals, unvisited);
    do {
        steps[length++] = arrivals[at].by;
        contains |= arrivals[at].by->kind == KITH_USE_CHILD_EXTENDS;
        at = arrivals[at].from;
    } while (at);
    const kith_site site = {steps[length - 1]->item, steps[length - 1]->spot};
    kith_text *text = &project->text;
    kith_text_truncate(text, 0);
    kith_text_add(text, start->name);
    while (length--) {
        kith_text_format(text, " -> %s%s", steps[length]->target->name,
                         steps[length]->kind == KITH_USE_CHILD_EXTENDS ? " (as a child)" : "");
    }
    if (kith_check_memory(project, !text->failed)) {
        (void)kith_add_error(project, start, "cycle", site, "'%s' %s itself: %s", start->name,
                             contains ? "contains" : "extends", text->bytes);
    }
}
