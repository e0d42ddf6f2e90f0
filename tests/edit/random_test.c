/* Random edits to copies of the sample, and of the folders in KITH_EDIT_FOLDERS, apart by ':'.
 * KITH_EDIT_SEED chooses other edits. */
#include "edit/set_value.h"
#include "edit/typed.h"
#include "loader/internal.h"
#include "support/test.h"

#include <stdlib.h>

#define COPY "edit_random_copy"

enum {
    TEXT_EDITS = 300,
    LARGEST_FILE = 24 << 10, /* a larger one gets a single edit */
    SETTINGS = 12
};

static const kith_allocator system_allocator = {0};
static uint64_t seed = 16;

typedef struct opened {
    kith_registry *registry;
    kith_project *project;
    kith_diagnostics *diagnostics;
} opened;

static opened open_project(const char *folder) {
    opened self = {kith_registry_create(NULL), NULL, kith_diagnostics_create(&system_allocator)};
    self.project = kith_project_create(self.registry, &(kith_load_options){.folder = folder});
    assert_int_equal(kith_project_load(self.project, self.diagnostics), KITH_OK);
    return self;
}

static void close_project(opened *self) {
    kith_project_destroy(self->project);
    kith_diagnostics_destroy(self->diagnostics);
    kith_registry_destroy(self->registry);
}

/* What is to become of the source's node at an offset, for `outline` to apply by itself. */
typedef struct intent {
    enum {
        REPLACE,
        ADD,
        REMOVE,
        RENAME
    } verb;
    const kith_node *target, *value;
} intent;

static void outline(kith_text *out, const kith_node *node, const intent *meant) {
    const bool hit = meant && meant->target == node;
    if (hit && meant->verb == REPLACE) {
        outline(out, meant->value, NULL);
        return;
    }
    if (kith_node_is_scalar(node)) {
        kith_text_add_json(out, kith_node_is_nothing(node) ? "\1" : node->text);
        return;
    }
    const size_t each = node->kind == KITH_NODE_MAPPING ? 2 : 1;
    kith_text_add(out, each == 2 ? "{" : "[");
    for (const kith_node *part = node->children; part < node->children + each * node->count;
         part += each) {
        const bool aimed = meant && meant->target == part + each - 1;
        if (aimed && meant->verb == REMOVE) {
            continue;
        }
        if (each == 2) {
            kith_text_add_json(out, aimed && meant->verb == RENAME ? "new key" : part->text);
        }
        outline(out, part + each - 1, meant);
    }
    if (hit && meant->verb == ADD) {
        kith_text_add(out, each == 2 ? "\"new key\"" : "");
        outline(out, meant->value, NULL);
    }
    kith_text_add(out, "]");
}

static void outline_document(kith_text *out, const kith_document *document, const intent *meant) {
    for (size_t i = 0; i < document->root_count; i++) {
        outline(out, &document->roots[i], meant);
    }
}

static kith_written *pick_node(kith_written *root) {
    kith_written *node = root;
    while (node->first && (node == root || random_below(&seed, 5))) {
        node = &node->parts[random_below(&seed, node->was->count)];
    }
    return node;
}

/* None shares a key or a number with real data, which would be kept as it is spelt there. */
static const char *pick_value(void) {
    static const char *const values[] = {"987654",
                                         "-0.98765",
                                         "plain",
                                         "'yes'",
                                         "'12'",
                                         "''",
                                         "'a: b # c'",
                                         "'[x], {y}'",
                                         "\"two\\nlines\"",
                                         "\"\\t\\\"'\\\\\"",
                                         "' é剣😀 '",
                                         "'*x &y !z'",
                                         "null",
                                         "[]",
                                         "{}",
                                         "[987, 'a, b']",
                                         "{k1: 987}",
                                         "{k1: {k2: x}}",
                                         "[{k1: x, k2: [987]}, {k3: {}}]",
                                         "'- a'",
                                         "{'$mul': 987}",
                                         "{'k: 1': '~'}"};
    return values[random_below(&seed, KITH_COUNT(values))];
}

/* All lines stay but those of the edited node, and in brackets that of the comma before it. */
static void check_other_lines(const char *before, const char *after, uint32_t start, uint32_t end) {
    while (start && before[start - 1] != '\n') {
        start--;
    }
    const char *tail = before + end + strcspn(before + end, "\n");
    tail += *tail == '\n';
    assert_true(strlen(after) >= strlen(tail));
    assert_memory_equal(before, after, start - (start && !after[start - 1]));
    assert_string_equal(after + strlen(after) - strlen(tail), tail);
}

static kith_written *carry_out(kith_draft *draft, kith_written *node, const intent *meant) {
    switch (meant->verb) {
    case ADD:
        return kith_draft_add(draft, node, NULL, node->kind == KITH_NODE_LIST ? NULL : "new key",
                              meant->value);
    case REMOVE:
        return kith_draft_remove(draft, node);
    case RENAME:
        return kith_draft_rename(draft, node->key, 0, strlen(node->key->text), "new key", 1);
    default:
        return kith_draft_replace(draft, node, meant->value);
    }
}

static intent pick_intent(const kith_written *node, const kith_node *value) {
    const size_t choice = random_below(&seed, 4);
    const bool inner = node->parent->parent != NULL;
    if (!kith_written_is_scalar(node) && (choice == 0 || !inner)) {
        return (intent){ADD, node->was, value};
    }
    return (intent){choice == 1 && inner       ? REMOVE
                    : choice == 2 && node->key ? RENAME
                                               : REPLACE,
                    node->was, value};
}

static uint32_t first_byte_at_stake(const kith_written *node, const intent *meant) {
    if (meant->verb == ADD) {
        return node->last ? node->last->end : node->head;
    }
    if (meant->verb == REMOVE && node == node->parent->last) {
        return node == node->parent->first ? node->parent->head : node[-1].end;
    }
    return node->head;
}

static uint32_t last_byte_at_stake(const kith_draft *draft, const kith_written *node,
                                   const intent *meant) {
    const kith_written *last =
        meant->verb == REMOVE && node->parent->was->count == 1 ? node->parent : node;
    const uint32_t next = kith_skip_blank(&draft->document, last->end);
    return meant->verb == REMOVE && draft->document.source[next] == ',' ? next : last->end;
}

/* False if the edit was refused, which only an alias may cause. */
static bool edit_text(const kith_project_file *file) {
    const kith_document_input input = {.bytes = file->bytes,
                                       .size = file->size,
                                       .syntax = file->syntax,
                                       .file = file->path,
                                       .path = file->path};
    kith_diagnostics *diagnostics = kith_diagnostics_create(&system_allocator);
    kith_draft draft;
    assert_int_equal(kith_draft_open(&draft, &system_allocator, &input, diagnostics), KITH_OK);
    kith_text expected = {.allocator = &system_allocator};
    kith_text found = {.allocator = &system_allocator};
    kith_written *root = kith_draft_tree(&draft)->first;
    kith_written *node = root ? pick_node(root) : NULL;
    kith_node value;
    assert_int_equal(
        kith_read_typed(&draft.arena, &(kith_type){.kind = KITH_KIND_ANY}, pick_value(), &value),
        KITH_OK);
    const intent meant = node ? pick_intent(node, &value) : (intent){0};
    const bool made = node && carry_out(&draft, node, &meant);
    if (made) {
        const uint32_t start = first_byte_at_stake(node, &meant);
        const uint32_t end = last_byte_at_stake(&draft, node, &meant);
        outline_document(&expected, &draft.document, &meant);
        if (kith_draft_settle(&draft) != KITH_OK) {
            kith_diagnostics_print(diagnostics, stderr);
            fail();
        }
        outline_document(&found, &draft.document, NULL);
        assert_string_equal(found.bytes, expected.bytes);
        check_other_lines(draft.lines.source, draft.document.source, start, end);
    } else if (node) {
        assert_contains(kith_diagnostics_at(diagnostics, 0)->message, "alias");
    }
    kith_text_release(&expected);
    kith_text_release(&found);
    kith_draft_release(&draft);
    kith_diagnostics_destroy(diagnostics);
    return made;
}

static void edit_texts(const char *folder) {
    opened source = open_project(folder);
    const size_t count = source.project->files.count;
    size_t made = 0;
    for (size_t i = 0; i < TEXT_EDITS; i++) {
        const kith_project_file *file = source.project->files.items[i % count];
        if (file->role != KITH_ROLE_MODS && (i < count || file->size <= LARGEST_FILE)) {
            made += edit_text(file);
        }
    }
    assert_true(made > 0);
    close_project(&source);
}

static void path_in_copy(kith_text *path, const char *file) {
    kith_text_truncate(path, 0);
    kith_text_format(path, COPY "/%s", file);
}

/* Of its own schemas and data. Without the manifest, the copy checks no assets. */
static void copy_files(const kith_project *project, bool removes) {
    kith_text path = {.allocator = &system_allocator};
    for (size_t i = 0; i < project->files.count; i++) {
        const kith_project_file *file = project->files.items[i];
        if (file->mod || file->role == KITH_ROLE_MODS) {
            continue;
        }
        path_in_copy(&path, file->path);
        if (removes) {
            assert_int_equal(remove(path.bytes), 0);
            continue;
        }
        *strrchr(path.bytes, '/') = '\0';
        assert_int_equal(kith_folder_make(&system_allocator, path.bytes, NULL), KITH_OK);
        path_in_copy(&path, file->path);
        FILE *stream = fopen(path.bytes, "wb");
        assert_non_null(stream);
        assert_int_equal(fwrite(file->bytes, 1, file->size, stream), file->size);
        assert_int_equal(fclose(stream), 0);
    }
    kith_text_release(&path);
}

static const kith_entity_static_data *pick_entity(const kith_registry *registry) {
    const kith_entity_static_data *entity = kith_static_data(
        registry, kith_static_id_at(registry, random_below(&seed, kith_static_id_count(registry))));
    return entity->child_count && random_below(&seed, 2) ? entity->children[0] : entity;
}

/* A field and a value that it can hold, or NULL. */
static const char *pick_field(const kith_entity_static_data *entity, kith_text *path) {
    const kith_type *type =
        entity->component_count
            ? entity->components[random_below(&seed, entity->component_count)].type
            : NULL;
    const kith_type_field *field =
        type && type->field_count ? &type->fields[random_below(&seed, type->field_count)] : NULL;
    if (!field || field->max.type || field->from || field->state) {
        return NULL;
    }
    kith_text_truncate(path, 0);
    kith_text_format(path, "%s.%s", type->name, field->name);
    const kith_kind kind = field->type->kind;
    return kind == KITH_KIND_I32      ? "9871"
           : kind == KITH_KIND_F32    ? "987.5"
           : kind == KITH_KIND_STRING ? "no: #1 'é'"
                                      : NULL;
}

static void check_on_disk(const kith_draft *draft, const void *bytes, size_t size) {
    char *found = NULL;
    size_t found_size = 0;
    assert_int_equal(
        kith_file_read(&system_allocator, draft->first.path, UINT32_MAX, &found, &found_size, NULL),
        KITH_OK);
    assert_int_equal(found_size, size);
    assert_memory_equal(found, bytes, size);
    kith_release(&system_allocator, found);
}

static void reload(opened *copy, kith_rewrite *rewrite) {
    kith_diagnostics_destroy(copy->diagnostics);
    copy->diagnostics = kith_diagnostics_create(&system_allocator);
    rewrite->diagnostics = copy->diagnostics;
    kith_project_touch(copy->project, rewrite->files.items[0]->draft.first.file);
    assert_int_equal(kith_project_load(copy->project, copy->diagnostics), KITH_OK);
}

static void set_and_undo(opened *copy, const kith_entity_static_data *entity, const char *field,
                         const char *value) {
    kith_rewrite rewrite;
    kith_data_path path;
    kith_rewrite_begin(&rewrite, copy->project, copy->diagnostics);
    assert_int_equal(
        kith_data_path_read(&rewrite.arena, copy->registry, NULL, field, copy->diagnostics, &path),
        KITH_OK);
    const kith_setting setting = {.entity = entity, .path = &path, .value = value, .exact = true};
    assert_int_equal(kith_rewrite_set(&rewrite, &setting, NULL), KITH_OK);
    if (kith_rewrite_check(&rewrite) != KITH_OK) {
        kith_diagnostics_print(copy->diagnostics, stderr);
        fail();
    }
    assert_int_equal(kith_rewrite_file_count(&rewrite), 1);
    const kith_draft *draft = &rewrite.files.items[0]->draft;
    check_on_disk(draft, draft->first.bytes, draft->first.size);

    assert_int_equal(kith_rewrite_write(&rewrite), KITH_OK);
    assert_int_equal(kith_rewrite_write(&rewrite), KITH_ERROR_FILE);
    reload(copy, &rewrite);
    const kith_entity_static_data *now = kith_static_data(copy->registry, entity->id);
    assert_ptr_equal(now, kith_rewrite_outcome(&rewrite, entity));
    char buffer[64];
    assert_true(kith_write_typed(&(kith_text){.bytes = buffer, .capacity = sizeof buffer},
                                 copy->registry, kith_data_path_follow(&path, now)));
    assert_string_equal(buffer, value);

    assert_int_equal(kith_rewrite_undo(&rewrite), KITH_OK);
    check_on_disk(draft, draft->first.bytes, draft->first.size);
    reload(copy, &rewrite);
    assert_ptr_equal(kith_static_data(copy->registry, entity->id), entity);
    kith_rewrite_release(&rewrite);
}

static void set_values(const char *folder) {
    opened source = open_project(folder);
    copy_files(source.project, false);
    opened copy = open_project(COPY);
    kith_text field = {.allocator = &system_allocator};
    size_t made = 0;
    for (size_t tries = 0; made < SETTINGS && tries < 10000; tries++) {
        const kith_entity_static_data *entity = pick_entity(copy.registry);
        const char *value = pick_field(entity, &field);
        if (value) {
            set_and_undo(&copy, entity, field.bytes, value);
            made++;
        }
    }
    assert_int_equal(made, SETTINGS);
    kith_text_release(&field);
    close_project(&copy);
    copy_files(source.project, true);
    close_project(&source);
}

static void for_each_folder(void (*work)(const char *folder)) {
    work(KITH_SOURCE_FOLDER);
    for (const char *next = getenv("KITH_EDIT_FOLDERS"); next && *next; next += *next == ':') {
        char folder[1024];
        snprintf(folder, sizeof folder, "%.*s", (int)strcspn(next, ":"), next);
        work(folder);
        next += strcspn(next, ":");
    }
}

static void an_edit_does_what_is_meant_and_leaves_other_lines(void **state) {
    (void)state;
    edit_texts(KITH_SOURCE_FOLDER "/tests/edit/odd");
    for_each_folder(edit_texts);
}

static void a_value_that_is_set_loads_and_can_be_undone(void **state) {
    (void)state;
    for_each_folder(set_values);
}

int main(void) {
    const char *chosen = getenv("KITH_EDIT_SEED");
    seed = chosen ? strtoull(chosen, NULL, 10) : seed;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edit_does_what_is_meant_and_leaves_other_lines),
        cmocka_unit_test(a_value_that_is_set_loads_and_can_be_undone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
