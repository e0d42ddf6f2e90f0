/* Why a query does not visit an entity. */
#include "base/text/text.h"
#include "world/graph/disabled.h"
#include "world/query/listing.h"

static void add_term(kith_text *text, const kith_query *query, size_t position) {
    static const char *const places[] = {[KITH_FROM_SELF] = "",
                                         [KITH_FROM_PARENT] = " on its parent",
                                         [KITH_FROM_ANCESTOR] = " on an ancestor"};
    const kith_term *term = &query->terms[position];
    const kith_component_info *info =
        &kith_type_at_index(query->world, term->component.index)->info;
    kith_text_format(text, "'%s'%s", info->name, places[term->from]);
    if (query->aimed_terms >> position & 1) {
        kith_text_add(text,
                      info->kind == KITH_COMPONENT_LINK ? " to that object" : " to that target");
    }
}

static void add_terms(kith_text *text, const kith_query *query, const char *start, uint32_t terms) {
    for (const char *before = start; terms; before = ", ") {
        kith_text_add(text, before);
        add_term(text, query, kith_take_lowest_bit(&terms));
    }
}

static bool explain_terms(kith_text *text, const kith_query *query, kith_entity entity) {
    const kith_selection *selection = &query->selection;
    uint32_t present = 0;
    for (size_t i = 0; i < query->term_count; i++) {
        present |= (uint32_t)(kith_query_value(query, i, entity) != NULL) << i;
    }
    const size_t length = text->length;
    if (selection->all & ~present) {
        add_terms(text, query, " lacks ", selection->all & ~present);
    } else if (selection->none & present) {
        add_terms(text, query, " must not have ", selection->none & present);
    } else if (!(selection->any & present)) {
        add_terms(text, query, " has none of ", selection->any);
    }
    return text->length != length;
}

static bool explain_hiding(kith_text *text, const kith_query *query, kith_entity entity) {
    const kith_world *world = query->world;
    const bool hidden = kith_is_hidden(world, entity);
    if (query->selection.disabled != (hidden ? KITH_DISABLED_SKIP : KITH_DISABLED_ONLY)) {
        return false;
    }
    if (!hidden || kith_disabled_of(world, entity)) {
        kith_text_add(text, hidden ? " is disabled" : " is not disabled");
        return true;
    }
    const kith_entity_node *node = kith_node_at(world, kith_node_of(world, entity));
    while (!node->disabled && node->parent) {
        node = kith_node_at(world, node->parent);
    }
    kith_text_format(text, " is beneath %s, which is disabled",
                     kith_entity_label(world, node->entity).text);
    return true;
}

static bool explain(kith_text *text, const kith_query *query, kith_entity entity) {
    const kith_world *world = query->world;
    if (!kith_is_alive(world, entity)) {
        kith_text_add(text, kith_is_foreign(world, entity) ? " belongs to another world"
                                                           : " is not alive");
    } else if (!kith_query_fits_definition(query, entity)) {
        kith_text_format(text, " is no %sinstance of '%s'", query->exact ? "exact " : "",
                         kith_static_id_name(world->registry, query->instance_of));
    } else if (explain_terms(text, query, entity) || explain_hiding(text, query, entity)) {
        return true;
    } else if (!kith_query_visits(query, entity)) {
        kith_text_add(text, " has come to match during the loop that is running");
    } else if (query->changed_terms && !kith_query_has_news(query, entity)) {
        add_terms(text, query, " has no unseen change of ", query->changed_terms);
    } else {
        return false;
    }
    return true;
}

const char *kith_query_why_not(kith_query *query, kith_entity entity) {
    if (!query) {
        return "the query is NULL";
    }
    kith_world *world = query->world;
    kith_rows rows;
    if (world->parallel) {
        (void)kith_check_unlocked(world, "ask why a query does not match");
        return kith_status_text(KITH_ERROR_BUSY);
    }
    if (kith_query_start(query, &rows) != KITH_OK) {
        return kith_status_text(KITH_ERROR_MEMORY);
    }
    kith_query_follow_rename(query);
    kith_text text = {.bytes = world->open_loop, .capacity = sizeof world->open_loop};
    kith_text_add(&text, entity.bits ? kith_entity_label(world, entity).text : "the null entity");
    return explain(&text, query, entity) ? world->open_loop : NULL;
}
