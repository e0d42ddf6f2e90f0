#include "world/query/describe.h"

#include "base/text/text.h"

static void add_query(kith_text *text, const kith_query *query) {
    static const char *const prefixes[] = {[KITH_MATCH_ALL] = "",
                                           [KITH_MATCH_NONE] = "not ",
                                           [KITH_MATCH_ANY] = "any ",
                                           [KITH_MATCH_OPTIONAL] = "optional "};
    const char *definition = kith_static_id_name(query->world->registry, query->instance_of);
    if (definition) {
        kith_text_format(text, "instances of '%s'", definition);
    } else if (!query->term_count) {
        kith_text_add(text, "every entity");
    }
    for (size_t i = 0; i < query->term_count; i++) {
        const kith_term *term = &query->terms[i];
        kith_text_format(text, "%s%s%s%s", i || definition ? ", " : "", prefixes[term->match],
                         term->changed ? "changed " : "",
                         kith_type_at_index(query->world, term->component.index)->info.name);
    }
}

const char *kith_describe_open_loop(const kith_query *query) {
    char terms[sizeof query->world->open_loop / 2];
    add_query(&(kith_text){.bytes = terms, .capacity = sizeof terms}, query);
    kith_text text = {.bytes = query->world->open_loop, .capacity = sizeof query->world->open_loop};
    kith_text_format(&text,
                     "a loop over the query for (%s) is open; one that is left early needs "
                     "KITH_LOOP or kith_query_end",
                     terms);
    return query->world->open_loop;
}

const char *kith_world_open_loop(kith_world *world) {
    if (!world || !world->loops) {
        return NULL;
    }
    const kith_attachment *query = world->queries;
    while (!((const kith_query *)query)->loops) {
        query = query->next;
    }
    return world->parallel ? "a loop is open around a parallel query"
                           : kith_describe_open_loop((const kith_query *)query);
}
