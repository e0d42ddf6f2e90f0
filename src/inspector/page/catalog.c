#include "inspector/page/catalog.h"

#include "loader/internal.h"
#include "loader/origins/explain.h"
#include "loader/source/parse.h"
#include "registry/records.h"
#include "registry/reflect/values.h"
#include "registry/reflect/walk.h"

enum {
    ITEMS_PER_STEP = 64
};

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

/* A definition, a child or a record, with the position of what holds it, from 1. */
typedef struct listed {
    const kith_entity_static_data *definition;
    size_t holder;
    const char *record_type;
} listed;

struct kith_catalog {
    kith_text *out;
    kith_registry *registry;
    kith_project *project;
    kith_arena arena;
    pool pools[POOL_COUNT];
    KITH_VECTOR(listed) definitions;
    const kith_mode_static_data *mode; /* while only what it sets is wanted */
    size_t definitions_written, pools_written, items_written;
};

/* The draft's position in its pool. Empties the draft. */
static uint32_t keep(kith_catalog *page, pool_name name) {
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

static uint32_t keep_string(kith_catalog *page, const char *string) {
    if (!string || !*string) {
        return 0;
    }
    kith_text_add(&page->pools[STRINGS].draft, string);
    return keep(page, STRINGS);
}

static uint32_t keep_value(kith_catalog *page, kith_value value) {
    if (!value.type) {
        return 0;
    }
    kith_write_json(&page->pools[STRINGS].draft, value,
                    &(kith_json_style){.registry = page->registry});
    return keep(page, STRINGS);
}

static uint32_t keep_origin(kith_catalog *page, const kith_origin *origin) {
    kith_text *draft = &page->pools[ORIGINS].draft;
    add_number(draft, keep_string(page, origin->definition));
    add_number(draft, keep_string(page, origin->mod));
    add_number(draft, origin->patch);
    add_number(draft, keep_string(page, origin->place.file));
    return keep(page, ORIGINS);
}

static uint32_t keep_step(kith_catalog *page, const kith_history_step *step) {
    kith_text *draft = &page->pools[STEPS].draft;
    add_number(draft, step->kind);
    add_number(draft, keep_origin(page, &step->origin));
    add_number(draft, step->origin.place.line);
    add_number(draft, keep_value(page, step->value));
    for (size_t i = 0; i < step->constants.count; i++) {
        add_number(draft, keep_string(page, step->constants.items[i]));
    }
    return keep(page, STEPS);
}

static kith_walk_order add_named_id(kith_walk_step *step, void *context) {
    kith_catalog *page = context;
    kith_static_id id = {0};
    kith_record record = {0};
    if (kith_value_definition(step->value, &id) && !kith_static_id_is_null(id)) {
        const char *name = kith_static_id_name(page->registry, id);
        add_number(&page->pools[ROWS].draft, keep_string(page, name));
    } else if (kith_value_record(step->value, &record) && !kith_record_is_null(record)) {
        kith_text_format(&page->pools[STRINGS].draft, "%s %s", step->value.type->name,
                         kith_record_name(page->registry, record));
        add_number(&page->pools[ROWS].draft, keep(page, STRINGS));
    }
    return KITH_WALK_INTO;
}

static uint32_t keep_row(kith_catalog *page, const kith_history *history, kith_value value) {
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

static void end_entry(kith_catalog *page) {
    if (page->pools[ENTRIES].draft.length) {
        add_number(page->out, keep(page, ENTRIES));
    }
}

/* Whether the value lies in a field that the mode sets, or is a component that it lists. */
static bool is_in_mode(const kith_mode_static_data *mode, const kith_history *history) {
    for (size_t i = 0; i < mode->component_count; i++) {
        const kith_mode_component *part = &mode->components[i];
        if (part->value.type != history->type) {
            continue;
        }
        bool found = !*history->path;
        for (size_t at = 0; !found && at < part->field_count; at++) {
            const char *name = history->type->fields[part->fields[at]].name;
            const size_t length = strlen(name);
            found = strncmp(history->path, name, length) == 0 &&
                    (!history->path[length] || history->path[length] == '.');
        }
        return found;
    }
    return false;
}

static void add_history(const kith_history *history, void *context) {
    kith_catalog *page = context;
    kith_text *entry = &page->pools[ENTRIES].draft;
    const bool whole = *history->path == '\0';
    if (page->mode && !is_in_mode(page->mode, history)) {
        return;
    }
    if (whole) {
        end_entry(page);
        add_number(entry, keep_string(page, history->type->name));
        add_number(entry, keep_string(page, history->target));
    }
    add_number(entry, keep_row(page, history, whole ? (kith_value){0} : history->value));
}

/* What kith_explain would visit, without the steps, and with structs and maps left whole. */
static void add_unexplained(kith_catalog *page, const kith_component_static_data *entry,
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

static void write_entries(kith_catalog *page, const kith_entity_static_data *definition) {
    kith_text_add(page->out, ",[");
    if (page->project) {
        page->out->failed |=
            kith_explain_in_modes(page->project, definition, add_history, page) != KITH_OK;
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
    kith_text_add_char(page->out, ']');
}

static void write_mode(kith_catalog *page, const kith_entity_static_data *definition,
                       size_t index) {
    kith_text *out = page->out;
    const kith_mode_static_data *mode = &definition->modes[index];
    kith_text_add(out, index ? ",[" : "[");
    add_number(out, keep_string(page, mode->name));
    add_number(out, keep_string(page, mode->group));
    add_number(out, keep_string(page, mode->doc));
    kith_text_add(out, ",[");
    for (size_t i = 0; i < mode->removed_count; i++) {
        add_number(out, keep_string(page, mode->removed[i]->name));
    }
    kith_text_add_char(out, ']');
    /* An abstract definition's mode need not be whole. */
    const kith_status status = kith_static_data_in_modes(
        page->registry, definition, kith_mode_bit(definition, mode), &definition, NULL);
    out->failed |= status == KITH_ERROR_MEMORY;
    if (status == KITH_OK) {
        page->mode = mode;
        write_entries(page, definition);
        page->mode = NULL;
    }
    kith_text_add(out, status == KITH_OK ? "]" : ",[]]");
}

static void write_definition(kith_catalog *page, listed item) {
    kith_text *out = page->out;
    const kith_entity_static_data *definition = item.definition;
    add_number(out, keep_string(page, definition->name));
    add_number(out, keep_string(page, definition->doc));
    add_number(out, definition->abstract);
    kith_text_add(out, ",[");
    for (size_t i = 0; i < definition->parent_count; i++) {
        const char *parent = kith_static_id_name(page->registry, definition->parents[i]);
        add_number(out, keep_string(page, parent));
    }
    kith_text_add_char(out, ']');
    kith_origin origin;
    const bool placed = page->project &&
                        kith_explain_declaration(page->project, definition->id, &origin) == KITH_OK;
    add_number(out, placed ? keep_origin(page, &origin) : 0);
    add_number(out, placed ? origin.place.line : 0);
    write_entries(page, definition);
    add_number(out, item.holder);
    kith_text_add(out, ",[");
    for (size_t i = 0; i < definition->mode_count; i++) {
        write_mode(page, definition, i);
    }
    kith_text_add_char(out, ']');
    add_number(out, keep_string(page, item.record_type));
}

static void list(kith_catalog *page, listed item) {
    page->out->failed |= !KITH_PUSH(page->arena.allocator, &page->definitions, item);
}

static void write_next_definition(kith_catalog *page) {
    const size_t index = page->definitions_written++;
    const listed item = page->definitions.items[index];
    kith_text_add(page->out, index ? ",[" : "[");
    write_definition(page, item);
    kith_text_add_char(page->out, ']');
    for (size_t i = 0; i < item.definition->child_count; i++) {
        list(page, (listed){item.definition->children[i], index + 1, NULL});
    }
}

static void write_type(kith_catalog *page, const kith_type *type) {
    kith_text *out = page->out;
    add_number(out, keep_string(page, type->name));
    add_number(out, keep_string(page, type->doc));
    add_number(out, keep_string(page, kith_traits_of(type->kind)->name));
    add_number(out, type->storage == KITH_STORAGE_SPARSE);
    const kith_type *holder = type->row ? type->row : type;
    for (size_t i = 0; i < holder->field_count; i++) {
        const kith_type_field *field = &holder->fields[i];
        kith_text_add(out, ",[");
        add_number(out, keep_string(page, field->name));
        add_number(out, keep_string(page, field->type->name));
        add_number(out, keep_string(page, field->doc));
        add_number(out, keep_string(page, field->type->key ? field->type->key->name : NULL));
        kith_text_add_char(out, ']');
    }
}

static void write_types(kith_catalog *page) {
    const char *separator = "[";
    for (size_t i = 0; i < kith_type_count(page->registry); i++) {
        const kith_type *type = kith_type_at(page->registry, i);
        if (type->row || kith_kind_is(type->kind, KITH_TRAIT_ON_ENTITY)) {
            kith_text_add(page->out, separator);
            write_type(page, type);
            kith_text_add_char(page->out, ']');
            separator = ",[";
        }
    }
}

static void list_roots(kith_catalog *page) {
    const kith_registry *registry = page->registry;
    for (size_t i = 0; i < kith_static_id_count(registry); i++) {
        list(page, (listed){kith_static_data(registry, kith_static_id_at(registry, i)), 0, NULL});
    }
    for (size_t i = 0; i < kith_type_count(registry); i++) {
        const char *name = kith_type_at(registry, i)->name;
        const kith_records records = kith_records_of(registry, name);
        for (size_t at = 0; at < records.count; at++) {
            const kith_static_id id = kith_id_of_record(records.items[at]);
            list(page, (listed){kith_installed_data(registry, id), 0, name});
        }
    }
}

/* A constant has no type, so it is shown as it was written, on one line. */
static void write_node(kith_text *out, const kith_node *node) {
    if (kith_node_is_scalar(node)) {
        (node->kind == KITH_NODE_STRING ? kith_text_add_json : kith_text_add)(out, node->text);
        return;
    }
    const bool mapping = node->kind == KITH_NODE_MAPPING;
    kith_text_add_char(out, mapping ? '{' : '[');
    for (size_t i = 0; i < (size_t)node->count * (mapping ? 2 : 1); i++) {
        kith_text_add(out, mapping && i % 2 ? ": " : i ? ", " : "");
        write_node(out, &node->children[i]);
    }
    kith_text_add_char(out, mapping ? '}' : ']');
}

static void write_constants(kith_catalog *page) {
    kith_text *out = page->out;
    for (size_t i = 0; page->project && i < page->project->constants.list.count; i++) {
        const kith_constant *constant = page->project->constants.list.items[i];
        const kith_spot spot = {constant->name.offset, constant->name.span};
        const kith_place place = kith_file_place(page->project, constant->file, spot, NULL);
        kith_text_add(out, i ? ",[" : "[");
        add_number(out, keep_string(page, constant->name.text));
        write_node(&page->pools[STRINGS].draft, &constant->value);
        add_number(out, keep(page, STRINGS));
        add_number(out, keep_string(page, place.file));
        add_number(out, place.line);
        kith_text_add_char(out, ']');
    }
}

/* With no '<' in it, nothing in the data can end the script element or start a comment. */
static void write_string(kith_catalog *page, const char *string) {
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

static void write_next_items(kith_catalog *page) {
    static const char *const keys[] = {"entries", "rows", "steps", "origins", "strings"};
    const size_t name = page->pools_written;
    const kith_dictionary *items = &page->pools[name].items;
    if (!page->items_written) {
        kith_text_format(page->out, "],\n\"%s\":[%s", keys[name],
                         name == STRINGS ? "\"\"" : "null");
    }
    for (size_t i = 0; i < ITEMS_PER_STEP && page->items_written < items->keys.count; i++) {
        const char *item = items->keys.items[page->items_written++].text;
        kith_text_add_char(page->out, ',');
        if (name == STRINGS) {
            write_string(page, item);
        } else {
            kith_text_format(page->out, "[%s]", item);
        }
    }
    if (page->items_written == items->keys.count) {
        page->items_written = 0;
        page->pools_written++;
    }
}

kith_catalog *kith_catalog_begin(kith_text *out, kith_registry *registry,
                                 kith_project *project_or_null) {
    kith_catalog *page = kith_allocate(out->allocator, sizeof *page);
    if (!page) {
        out->failed = true;
        return NULL;
    }
    *page = (kith_catalog){.out = out,
                           .registry = registry,
                           .project = project_or_null,
                           .arena = {.allocator = out->allocator}};
    for (size_t i = 0; i < POOL_COUNT; i++) {
        page->pools[i].draft.allocator = out->allocator;
    }
    kith_text_add(out, "{\"types\":[");
    write_types(page);
    kith_text_add(out, "],\n\"constants\":[");
    write_constants(page);
    kith_text_add(out, "],\n\"definitions\":[");
    list_roots(page);
    return page;
}

bool kith_catalog_step(kith_catalog *catalog) {
    if (!catalog || catalog->out->failed) {
        return false;
    }
    if (catalog->definitions_written < catalog->definitions.count) {
        write_next_definition(catalog);
    } else if (catalog->pools_written < POOL_COUNT) {
        write_next_items(catalog);
    } else {
        kith_text_add(catalog->out, "]}");
        return false;
    }
    return true;
}

void kith_catalog_end(kith_catalog *catalog) {
    if (!catalog) {
        return;
    }
    const kith_allocator *allocator = catalog->arena.allocator;
    for (size_t i = 0; i < POOL_COUNT; i++) {
        kith_dictionary_release(allocator, &catalog->pools[i].items);
        kith_text_release(&catalog->pools[i].draft);
    }
    KITH_VECTOR_RELEASE(allocator, &catalog->definitions);
    kith_arena_release(&catalog->arena);
    kith_release(allocator, catalog);
}
