/* The projects that the load, pack, reload and growth rows read. */
#include "inputs/game.h"
#include "inputs/input.h"
#include "inputs/plain.h"
#include "support/scratch.h"

#include <kith/loader.h>
#include <kith/pack.h>
#include <stdlib.h>

enum {
    PLAIN_IN_A_FILE = 100,
    WIDE_DEFINITIONS = 20
};

static void require(kith_status status, kith_diagnostics *problems, const char *path) {
    if (status != KITH_OK) {
        kith_diagnostics_print(problems, stderr);
        bench_fail("%s: %s", path, kith_status_text(status));
    }
    kith_diagnostics_destroy(problems);
}

kith_registry *bench_load(const char *folder) {
    kith_registry *registry = kith_registry_create(NULL);
    kith_diagnostics *problems = NULL;
    kith_status status = kith_load(registry, folder, &problems);
    require(status, problems, folder);
    return registry;
}

static void list_files(bench_input *input) {
    input->files = bench_list_project(input->folder, &input->file_count);
    input->units = 1;
}

static void write_pack(bench_input *input) {
    bench_scratch_path(input->pack, "pack", 0);
    kith_registry *registry = bench_load(input->folder);
    kith_diagnostics *problems = NULL;
    kith_status status = kith_pack_write(registry, input->pack, &problems);
    require(status, problems, input->pack);
    kith_registry_destroy(registry);
}

static void write_plain(bench_input *input, size_t count, size_t in_a_file, bench_syntax syntax) {
    bench_writer writer = bench_writer_open(input->folder, "schemas/parts", syntax);
    for (size_t type = 0; type < BENCH_SIX; type++) {
        bench_plain_write_type(&writer, type, bench_field_count(type));
    }
    bench_writer_close(&writer);
    for (size_t first = 0; first < count; first += in_a_file) {
        char stem[64];
        bench_format(stem, sizeof stem, "data/plain_%zu", first);
        writer = bench_writer_open(input->folder, stem, syntax);
        for (size_t index = first; index < bench_least(first + in_a_file, count); index++) {
            bench_plain_begin_definition(&writer, index);
            for (size_t type = 0; type < BENCH_SIX; type++) {
                bench_plain_write_component(&writer, index, type, bench_field_count(type));
            }
            bench_end(&writer);
            bench_end(&writer);
        }
        bench_writer_close(&writer);
    }
}

static void make_plain(bench_input *input, const char *name, size_t count, size_t in_a_file,
                       bench_syntax syntax) {
    if (!bench_scratch_path(input->folder, name, count)) {
        write_plain(input, count, in_a_file, syntax);
    }
    input->plain_count = count;
    list_files(input);
}

void bench_make_plain_json(bench_input *input, const bench_source *source, size_t size) {
    (void)source;
    make_plain(input, "plain_json", size, PLAIN_IN_A_FILE, BENCH_JSON);
}

void bench_make_plain_yaml(bench_input *input, const bench_source *source, size_t size) {
    (void)source;
    make_plain(input, "plain_yaml", size, PLAIN_IN_A_FILE, BENCH_YAML);
}

void bench_make_plain_pack(bench_input *input, const bench_source *source, size_t size) {
    bench_make_plain_json(input, source, size);
    write_pack(input);
}

void bench_make_files(bench_input *input, const bench_source *source, size_t size) {
    (void)source;
    make_plain(input, "files", size, 1, BENCH_YAML);
    input->units = size;
}

void bench_make_definitions(bench_input *input, const bench_source *source, size_t size) {
    bench_game game = bench_game_of(size, source->seed, BENCH_YAML);
    game.files = bench_least(game.files, 20);
    game.types = 100;
    bench_scratch_path(input->folder, "definitions", size);
    bench_game_write(&game, input->folder);
    input->units = game.definitions + 1; /* and `tuned` */
}

void bench_make_fields(bench_input *input, const bench_source *source, size_t size) {
    (void)source;
    bench_scratch_path(input->folder, "fields", size);
    bench_writer writer = bench_writer_open(input->folder, "schemas/parts", BENCH_YAML);
    bench_plain_write_type(&writer, 0, size);
    bench_writer_close(&writer);
    writer = bench_writer_open(input->folder, "data/plain", BENCH_YAML);
    for (size_t index = 0; index < WIDE_DEFINITIONS; index++) {
        bench_plain_begin_definition(&writer, index);
        bench_plain_write_component(&writer, index, 0, size);
        bench_end(&writer);
        bench_end(&writer);
    }
    bench_writer_close(&writer);
    input->units = size;
}

void bench_find_game(const bench_source *source, bench_syntax syntax,
                     char folder[BENCH_PATH_SIZE]) {
    size_t definitions = BENCH_GAME_DEFINITIONS * source->percent / 100;
    if (!bench_scratch_path(folder, "game", syntax)) {
        bench_game game = bench_game_of(definitions, source->seed, syntax);
        bench_game_write(&game, folder);
    }
}

void bench_find_project(const bench_source *source, char folder[BENCH_PATH_SIZE]) {
    if (source->project) {
        bench_format(folder, BENCH_PATH_SIZE, "%s", source->project);
    } else {
        bench_find_game(source, BENCH_YAML, folder);
    }
}

void bench_make_project(bench_input *input, const bench_source *source, size_t size) {
    (void)size;
    bench_find_project(source, input->folder);
    list_files(input);
}

void bench_make_project_pack(bench_input *input, const bench_source *source, size_t size) {
    bench_make_project(input, source, size);
    write_pack(input);
}

void bench_make_game_json(bench_input *input, const bench_source *source, size_t size) {
    (void)size;
    bench_find_game(source, BENCH_JSON, input->folder);
    list_files(input);
}

void bench_input_release(bench_input *input) {
    for (size_t index = 0; index < input->definition_count; index++) {
        for (size_t i = 0; i < input->definitions[index].count; i++) {
            free(input->definitions[index].entries[i].value);
        }
        free(input->definitions[index].entries);
    }
    for (size_t i = 0; i < input->file_count; i++) {
        free(input->files[i]);
    }
    free(input->files);
    free(input->definitions);
    free(input->types);
    free(input->edit.text);
    free(input->holders);
    free(input->picks);
    free(input->order);
    kith_registry_destroy(input->registry);
}
