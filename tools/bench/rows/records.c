/* Records: reading one through its handle, and loading as many as a large game has. */
#include "run/row.h"

#include <kith/loader.h>
#include <kith/record.h>
#include <stdlib.h>

enum {
    TYPES = 190,
    READS = 1000000,
    ITEM_SIZE = 160 /* bytes of text, at most */
};

typedef struct row_fields {
    uint32_t number;
    float weight;
    const char *label;
} row_fields;

/* The same items, each extending the first of its type: as records, or as definitions. */
typedef struct shelf {
    size_t count;
    kith_memory_file files[2 * TYPES];
    char paths[2 * TYPES][32];
    char *text;
    kith_registry *registry;
    uint32_t *picks;
    kith_record *handles; /* of the picks */
    row_fields *array;
} shelf;

static void make(bench_input *input, const bench_source *source, size_t size) {
    (void)source;
    input->count = input->units = bench_most(size, 1);
}

static void write_item(char *text, size_t number, bool records) {
    const size_t type = number % TYPES;
    char parent[32] = "";
    if (number >= TYPES) {
        bench_format(parent, sizeof parent, " extends: item%zu,", type);
    }
    bench_format(text, ITEM_SIZE,
                 records
                     ? "- {record: T%zu, fields: {number: %zu, label: text%zu},%s id: item%zu}\n"
                     : "- {components: {T%zu: {number: %zu, label: text%zu}},%s id: item%zu}\n",
                 type, number, number, parent, number);
}

static shelf *write_files(const bench_input *input, bool records) {
    shelf *self = bench_allocate(1, sizeof *self);
    self->count = input->count;
    char *text = self->text = bench_allocate(self->count + TYPES, ITEM_SIZE);
    for (size_t file = 0; file < 2 * TYPES; file++) {
        const size_t type = file / 2;
        const char *start = text;
        bench_format(self->paths[file], sizeof self->paths[file], "%s/%zu.yaml",
                     file % 2 ? "data" : "schemas", type);
        if (file % 2 == 0) {
            bench_format(text, ITEM_SIZE,
                         "{%s: T%zu, fields: {number: u32, weight: f32, label: string}}\n",
                         records ? "record" : "component", type);
            text += strlen(text);
        }
        for (size_t number = type; file % 2 && number < self->count; number += TYPES) {
            write_item(text, number, records);
            text += strlen(text);
        }
        self->files[file] = (kith_memory_file){self->paths[file], start, (size_t)(text - start)};
    }
    return self;
}

static void *open_records(const bench_input *input) {
    return write_files(input, true);
}

static void *open_definitions(const bench_input *input) {
    return write_files(input, false);
}

static void unload(void *state) {
    shelf *self = state;
    kith_registry_destroy(self->registry);
    self->registry = NULL;
}

static void close_shelf(void *state) {
    shelf *self = state;
    unload(self);
    free(self->text);
    free(self->picks);
    free(self->handles);
    free(self->array);
    free(self);
}

static uint64_t load(void *state) {
    shelf *self = state;
    self->registry = kith_registry_create(NULL);
    if (kith_load_memory(self->registry, self->files, BENCH_COUNT(self->files), NULL) != KITH_OK) {
        bench_fail("the records do not load");
    }
    return 0;
}

static uint64_t count_missing(void *state) {
    const shelf *self = state;
    size_t found = kith_static_id_count(self->registry);
    for (size_t i = 0; i < kith_type_count(self->registry); i++) {
        found += kith_records_of(self->registry, kith_type_at(self->registry, i)->name).count;
    }
    return self->count - found;
}

static void *open_picks(const bench_input *input) {
    shelf *self = open_records(input);
    load(self);
    kith_record *all = bench_allocate(self->count, sizeof *all);
    self->array = bench_allocate(self->count, sizeof *self->array);
    for (size_t i = 0; i < self->count; i++) {
        char type[32];
        char name[32];
        bench_format(type, sizeof type, "T%zu", i % TYPES);
        bench_format(name, sizeof name, "item%zu", i);
        all[i] = kith_record_find(self->registry, type, name);
        self->array[i].number = (uint32_t)i;
    }
    self->picks = bench_allocate(READS, sizeof *self->picks);
    self->handles = bench_allocate(READS, sizeof *self->handles);
    bench_random random = {1};
    for (size_t i = 0; i < READS; i++) {
        self->picks[i] = bench_below(&random, self->count);
        self->handles[i] = all[self->picks[i]];
    }
    free(all);
    return self;
}

static void keep(void *state) {
    (void)state;
}

static uint64_t read_by_handle(void *state) {
    const shelf *self = state;
    uint64_t sum = 0;
    for (size_t i = 0; i < READS; i++) {
        const row_fields *fields = kith_record_fields(self->registry, self->handles[i]);
        sum += fields ? fields->number : 0;
    }
    return sum;
}

static uint64_t read_by_index(void *state) {
    const shelf *self = state;
    uint64_t sum = 0;
    for (size_t i = 0; i < READS; i++) {
        sum += self->array[self->picks[i]].number;
    }
    return sum;
}

static const bench_engine records = {.open = open_records, .close = close_shelf, .clear = unload};
static const bench_engine definitions = {
    .open = open_definitions, .close = close_shelf, .clear = unload};
static const bench_engine picks = {.open = open_picks, .close = close_shelf, .clear = keep};

#define SHELF .make = make, .sized = "records", .sizing = BENCH_SCALED, .last_state = BENCH_WARM
#define LOADING(contender, engine)                                                                 \
    { BENCH_OWN_WORK, contender, &(engine), load, unload, count_missing }

/* clang-format off */
const bench_row bench_records_rows[] = {
    {"record-read", "Read a record through its handle, at random", SHELF, .sizes = {150, 15000},
     .per = "read", .units = READS, .targets = {BENCH_WITHIN_OF("array", 2)},
     .tasks = (const bench_task[]){{BENCH_OWN_WORK, "kith", &picks, read_by_handle, NULL, NULL},
                                   {BENCH_OWN_WORK, "array", &picks, read_by_index, NULL, NULL},
                                   {0}}},
    {"record-load", "Load records of 190 types", SHELF, .sizes = {15000}, .per = "record",
     .threaded = true, .targets = {BENCH_WITHIN_OF("kith/definitions", 1.1)},
     .tasks = (const bench_task[]){LOADING("kith", records),
                                   LOADING("kith/definitions", definitions), {0}}},
    {"grow-records", "Growth: load more records", SHELF, .sizes = {150000}, .per = "record",
     .threaded = true, .growth = true, .targets = {BENCH_NO_GROWTH},
     .tasks = (const bench_task[]){LOADING("kith", records), LOADING(BENCH_TENTH, records), {0}}},
    {0}};
/* clang-format on */
