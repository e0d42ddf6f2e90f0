/* The projects that the reload rows edit, and the edit. */
#include "inputs/game.h"
#include "inputs/input.h"
#include "support/scratch.h"

#include <stdlib.h>
#include <yaml.h>

static size_t count_heirs(const kith_registry *registry, kith_static_id base) {
    size_t heirs = 0;
    for (size_t i = 0; i < kith_static_id_count(registry); i++) {
        heirs +=
            kith_static_data_is_a(kith_static_data(registry, kith_static_id_at(registry, i)), base);
    }
    return heirs;
}

/* A parent has more heirs than its own heir, so only those that inherit no components compete. */
static bool starts_components(const kith_registry *registry, const kith_entity_static_data *data) {
    for (size_t i = 0; i < data->parent_count; i++) {
        if (kith_static_data(registry, data->parents[i])->component_count > 0) {
            return false;
        }
    }
    return data->component_count > 0;
}

static const char *find_most_extended(const kith_registry *registry) {
    const char *name = NULL;
    size_t most = 0;
    for (size_t i = 0; i < kith_static_id_count(registry); i++) {
        const kith_entity_static_data *data =
            kith_static_data(registry, kith_static_id_at(registry, i));
        size_t heirs = starts_components(registry, data) ? count_heirs(registry, data->id) : 0;
        if (heirs > most) {
            name = data->name;
            most = heirs;
        }
    }
    return name;
}

static bool is_text(const yaml_node_t *node, const char *text) {
    return node && node->type == YAML_SCALAR_NODE &&
           strcmp((const char *)node->data.scalar.value, text) == 0;
}

static const yaml_node_t *find_value(yaml_document_t *document, const yaml_node_t *map,
                                     const char *key) {
    for (const yaml_node_pair_t *pair = map->data.mapping.pairs.start;
         pair < map->data.mapping.pairs.top; pair++) {
        if (is_text(yaml_document_get_node(document, pair->key), key)) {
            return yaml_document_get_node(document, pair->value);
        }
    }
    return NULL;
}

/* A mark counts characters, not bytes, and no byte order mark. */
static size_t offset_of(const char *text, yaml_mark_t mark) {
    const char *next = text + (strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0);
    for (size_t line = 0; line < mark.line && *next; next++) {
        line += *next == '\n';
    }
    for (size_t column = 0; column < mark.column && *next; column++) {
        do {
            next++;
        } while (((unsigned char)*next & 0xc0) == 0x80);
    }
    return (size_t)(next - text);
}

/* Notes the place of the definition's first component, if it is in this document. */
static void find_in_document(bench_input *input, yaml_document_t *document, const char *text,
                             const char *name) {
    for (const yaml_node_t *node = document->nodes.start; node < document->nodes.top; node++) {
        bool named =
            node->type == YAML_MAPPING_NODE && is_text(find_value(document, node, "id"), name);
        const yaml_node_t *map = named ? find_value(document, node, "components") : NULL;
        if (map && map->type == YAML_MAPPING_NODE &&
            map->data.mapping.pairs.start < map->data.mapping.pairs.top) {
            yaml_mark_t first =
                yaml_document_get_node(document, map->data.mapping.pairs.start->key)->start_mark;
            input->edit.offset = offset_of(text, first);
            input->edit.indent =
                map->data.mapping.style == YAML_FLOW_MAPPING_STYLE ? 0 : first.column;
        }
    }
}

/* libyaml reads JSON too, unless it has comments. */
static void find_in_file(bench_input *input, const char *path, const char *name) {
    size_t size = 0;
    char *text = bench_read_file(path, &size);
    yaml_parser_t parser;
    yaml_document_t document;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text, size);
    for (bool more = strstr(text, name); more && yaml_parser_load(&parser, &document);) {
        more = yaml_document_get_root_node(&document);
        find_in_document(input, &document, text, name);
        yaml_document_delete(&document);
    }
    yaml_parser_delete(&parser);
    if (input->edit.offset > 0) {
        bench_format(input->edit.path, sizeof input->edit.path, "%s", path);
        input->edit.text = text;
    } else {
        free(text);
    }
}

/* Beside the project's first file, which is a schema. */
static void declare_component(const bench_input *input) {
    char path[BENCH_PATH_SIZE];
    const char *first = input->files[0];
    bench_format(path, sizeof path, "%.*s/bench_tuning.yaml", (int)(strrchr(first, '/') - first),
                 first);
    FILE *file = bench_create_file(path);
    fprintf(file, "- {component: %s, fields: {value: u32}}\n", bench_edited_component(input));
    fclose(file);
}

/* Edits go to a copy, never to the user's files. */
void bench_make_edited_base(bench_input *input, const bench_source *source, size_t size) {
    char original[BENCH_PATH_SIZE];
    bench_find_project(source, original);
    bench_scratch_path(input->folder, "edited_base", size);
    bench_copy_folder(original, input->folder);
    kith_registry *registry = bench_load(input->folder);
    const char *base = find_most_extended(registry);
    input->files = bench_list_project(input->folder, &input->file_count);
    for (size_t i = 0; base && i < input->file_count && !input->edit.text; i++) {
        find_in_file(input, input->files[i], base);
    }
    if (!input->edit.text) {
        bench_fail("cannot find the components of a base to edit in %s", original);
    }
    declare_component(input);
    kith_registry_destroy(registry);
    input->count = size;
    input->units = 1;
}

void bench_make_edited_game(bench_input *input, const bench_source *source, size_t size) {
    bench_find_game(source, BENCH_YAML, input->folder);
    input->count = size;
    input->units = 1;
}

void bench_make_edited_one(bench_input *input, const bench_source *source, size_t size) {
    /* The smallest game has one concrete definition, and that one is tuned. */
    bench_game game = bench_game_of(2, source->seed, BENCH_YAML);
    bench_scratch_path(input->folder, "edited", 0);
    bench_game_write(&game, input->folder);
    input->count = size;
    input->units = 1;
}

const char *bench_edited_component(const bench_input *input) {
    return input->edit.text ? "BenchTuning" : "Tuning";
}

void bench_edit(const bench_input *input, uint32_t value) {
    if (!input->edit.text) {
        bench_game_tune(input->folder, BENCH_YAML, value);
        return;
    }
    FILE *file = bench_create_file(input->edit.path);
    fwrite(input->edit.text, 1, input->edit.offset, file);
    fprintf(file, "\"%s\": {\"value\": %u}%s%*s%s", bench_edited_component(input), value,
            input->edit.indent ? "\n" : ", ", (int)input->edit.indent, "",
            input->edit.text + input->edit.offset);
    fclose(file);
}
