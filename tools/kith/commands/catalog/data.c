#include "data.h"

#include "base/dictionary.h"
#include "loader/origins/explain.h"
#include "registry/reflect/values.h"
#include "registry/reflect/walk.h"

typedef enum pool_name {
    ENTRIES,
    ROWS,
    STEPS,
    ORIGINS,
    STRINGS,
    POOL_COUNT
} pool_name;

/* Distinct items, and the one being written. */
typedef struct pool {
    kith_dictionary items;
    kith_text draft;
} pool;

/* A definition or a child, with the position of what holds it, from 1. */
typedef struct listed {
    const kith_entity_static_data *definition;
    size_t holder;
} listed;

typedef struct catalog {
    kith_text *out;
    const kith_cli_project *project;
    kith_arena arena;
    pool pools[POOL_COUNT];
    KITH_VECTOR(listed) definitions;
} catalog;

/* The draft's position in its pool. Empties the draft. */
static uint32_t keep(catalog *page, pool_name name) {
    pool *kept = &page->pools[name];
    const char *text = kith_text_string(&kept->draft);
    const size_t length = kept->draft.failed ? 0 : kept->draft.length;
    uint32_t number = kith_dictionary_find(&kept->items, text, length);
    if (number == 0) {
        const char *copy = kith_arena_string(&page->arena, text, length);
        number = copy ? kith_dictionary_add(page->arena.allocator, &kept->items, copy, length) : 0;
    }
    page->out->failed |= number == 0 || kept->draft.failed;
    kith_text_truncate(&kept->draft, 0);
    return number;
}

/* Appends an element to a JSON array that is written without its brackets. */
static void add_number(kith_text *text, size_t number) {
    char digits[24];
    size_t start = sizeof(digits);
    do {
        digits[--start] = (char)('0' + number % 10);
        number /= 10;
    } while (number);
    if (text->length && !text->failed && text->bytes[text->length - 1] != '[') {
        digits[--start] = ',';
    }
    kith_text_add_bytes(text, digits + start, sizeof(digits) - start);
}

static uint32_t keep_string(catalog *page, const char *string) {
    if (!string || !*string) {
        return 0;
    }
    kith_text_add(&page->pools[STRINGS].draft, string);
    return keep(page, STRINGS);
}

static uint32_t keep_value(catalog *page, kith_value value) {
    if (!value.type) {
        return 0;
    }
    kith_write_json(&page->pools[STRINGS].draft, value,
                    &(kith_json_style){.registry = page->project->registry});
    return keep(page, STRINGS);
}

static uint32_t keep_origin(catalog *page, const kith_origin *origin) {
    kith_text *draft = &page->pools[ORIGINS].draft;
    add_number(draft, keep_string(page, origin->definition));
    add_number(draft, keep_string(page, origin->mod));
    add_number(draft, origin->patch);
    add_number(draft, keep_string(page, origin->place.file));
    return keep(page, ORIGINS);
}

static uint32_t keep_step(catalog *page, const kith_history_step *step) {
    kith_text *draft = &page->pools[STEPS].draft;
    add_number(draft, step->kind);
    add_number(draft, keep_origin(page, &step->origin));
    add_number(draft, step->origin.place.line);
    add_number(draft, keep_value(page, step->value));
    return keep(page, STEPS);
}

static kith_walk_order add_named_id(kith_walk_step *step, void *context) {
    catalog *page = context;
    kith_static_id id = {0};
    if (kith_value_definition(step->value, &id) && !kith_static_id_is_null(id)) {
        const char *name = kith_static_id_name(page->project->registry, id);
        add_number(&page->pools[ROWS].draft, keep_string(page, name));
    }
    return KITH_WALK_INTO;
}

static uint32_t keep_row(catalog *page, const kith_history *history, kith_value value) {
    kith_text *draft = &page->pools[ROWS].draft;
    add_number(draft, keep_string(page, history->path));
    add_number(draft, keep_value(page, value));
    kith_text_add(draft, ",[");
    kith_value_walk(value, add_named_id, page);
    kith_text_add_char(draft, ']');
    for (size_t i = 0; i < history->step_count; i++) {
        add_number(draft, keep_step(page, &history->steps[i]));
    }
    return keep(page, ROWS);
}

static void end_entry(catalog *page) {
    if (page->pools[ENTRIES].draft.length) {
        add_number(page->out, keep(page, ENTRIES));
    }
}

static void add_history(const kith_history *history, void *context) {
    catalog *page = context;
    kith_text *entry = &page->pools[ENTRIES].draft;
    const bool whole = *history->path == '\0';
    if (whole) {
        end_entry(page);
        add_number(entry, keep_string(page, history->type->name));
        add_number(entry, keep_string(page, history->target));
    }
    add_number(entry, keep_row(page, history, whole ? (kith_value){0} : history->value));
}

/* What kith_explain would visit, without the steps, and with structs and maps left whole. */
static void add_unexplained(catalog *page, const kith_component_static_data *entry,
                            const char *target) {
    const kith_value value = kith_static_value(entry);
    kith_history history = {.type = entry->type, .target = target, .path = ""};
    add_history(&history, page);
    for (size_t i = 0; i < kith_value_count(value); i++) {
        history.path = kith_value_key(value, i);
        history.value = kith_value_at(value, i);
        add_history(&history, page);
    }
}

static void add_entries(catalog *page, const kith_entity_static_data *definition) {
    if (page->project->source) {
        page->out->failed |=
            kith_explain(page->project->source, definition->id, add_history, page) != KITH_OK;
    } else {
        for (size_t i = 0; i < definition->component_count; i++) {
            add_unexplained(page, &definition->components[i], NULL);
        }
        for (size_t i = 0; i < definition->relation_count; i++) {
            add_unexplained(page, &definition->relations[i].fields,
                            definition->relations[i].target);
        }
    }
    end_entry(page);
}

static void write_definition(catalog *page, listed item) {
    kith_text *out = page->out;
    const kith_entity_static_data *definition = item.definition;
    add_number(out, keep_string(page, definition->name));
    add_number(out, keep_string(page, definition->doc));
    add_number(out, definition->abstract);
    kith_text_add(out, ",[");
    for (size_t i = 0; i < definition->parent_count; i++) {
        const char *parent = kith_static_id_name(page->project->registry, definition->parents[i]);
        add_number(out, keep_string(page, parent));
    }
    kith_text_add_char(out, ']');
    kith_origin origin;
    const bool placed =
        page->project->source &&
        kith_explain_declaration(page->project->source, definition->id, &origin) == KITH_OK;
    add_number(out, placed ? keep_origin(page, &origin) : 0);
    add_number(out, placed ? origin.place.line : 0);
    kith_text_add(out, ",[");
    add_entries(page, definition);
    kith_text_add_char(out, ']');
    add_number(out, item.holder);
}

static void list(catalog *page, const kith_entity_static_data *definition, size_t holder) {
    const listed item = {definition, holder};
    page->out->failed |= !KITH_PUSH(page->arena.allocator, &page->definitions, item);
}

static void write_definitions(catalog *page) {
    const kith_registry *registry = page->project->registry;
    for (size_t i = 0; i < kith_static_id_count(registry); i++) {
        list(page, kith_static_data(registry, kith_static_id_at(registry, i)), 0);
    }
    kith_text_add(page->out, ",\n\"definitions\":[");
    for (size_t i = 0; i < page->definitions.count && !page->out->failed; i++) {
        const listed item = page->definitions.items[i];
        kith_text_add(page->out, i ? ",[" : "[");
        write_definition(page, item);
        kith_text_add_char(page->out, ']');
        for (size_t child = 0; child < item.definition->child_count; child++) {
            list(page, item.definition->children[child], i + 1);
        }
    }
    kith_text_add_char(page->out, ']');
}

static void write_type(catalog *page, const kith_type *type) {
    kith_text *out = page->out;
    add_number(out, keep_string(page, type->name));
    add_number(out, keep_string(page, type->doc));
    add_number(out, type->kind == KITH_KIND_RELATION);
    for (size_t i = 0; i < type->field_count; i++) {
        kith_text_add(out, ",[");
        add_number(out, keep_string(page, type->fields[i].name));
        add_number(out, keep_string(page, type->fields[i].type->name));
        add_number(out, keep_string(page, type->fields[i].doc));
        kith_text_add_char(out, ']');
    }
}

static void write_types(catalog *page) {
    const char *separator = "[";
    kith_text_add(page->out, "{\"types\":[");
    for (size_t i = 0; i < kith_type_count(page->project->registry); i++) {
        const kith_type *type = kith_type_at(page->project->registry, i);
        if (kith_kind_is(type->kind, KITH_TRAIT_ON_ENTITY)) {
            kith_text_add(page->out, separator);
            write_type(page, type);
            kith_text_add_char(page->out, ']');
            separator = ",[";
        }
    }
    kith_text_add_char(page->out, ']');
}

/* With no '<' in it, nothing in the data can end the script element or start a comment. */
static void write_string(catalog *page, const char *string) {
    kith_text *json = &page->pools[STRINGS].draft;
    kith_text_add_json(json, string);
    for (const char *rest = kith_text_string(json); *rest;) {
        const size_t plain = strcspn(rest, "<");
        kith_text_add_bytes(page->out, rest, plain);
        rest += plain;
        if (*rest) {
            kith_text_add(page->out, "\\u003c");
            rest++;
        }
    }
    page->out->failed |= json->failed;
    kith_text_truncate(json, 0);
}

static void write_pool(catalog *page, pool_name name) {
    static const char *const keys[] = {"entries", "rows", "steps", "origins", "strings"};
    const kith_dictionary *items = &page->pools[name].items;
    kith_text_format(page->out, ",\n\"%s\":[%s", keys[name], name == STRINGS ? "\"\"" : "null");
    for (size_t i = 0; i < items->keys.count; i++) {
        kith_text_add_char(page->out, ',');
        if (name == STRINGS) {
            write_string(page, items->keys.items[i].text);
        } else {
            kith_text_format(page->out, "[%s]", items->keys.items[i].text);
        }
    }
    kith_text_add_char(page->out, ']');
}

void kith_catalog_write_data(kith_text *out, const kith_cli_project *project) {
    catalog page = {.out = out, .project = project, .arena = {.allocator = out->allocator}};
    for (size_t i = 0; i < POOL_COUNT; i++) {
        page.pools[i].draft.allocator = out->allocator;
    }
    write_types(&page);
    write_definitions(&page);
    for (size_t i = 0; i < POOL_COUNT; i++) {
        write_pool(&page, (pool_name)i);
        kith_dictionary_release(out->allocator, &page.pools[i].items);
        kith_text_release(&page.pools[i].draft);
    }
    kith_text_add_char(out, '}');
    KITH_VECTOR_RELEASE(out->allocator, &page.definitions);
    kith_arena_release(&page.arena);
}
