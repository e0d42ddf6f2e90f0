/* Bare typed arrays, the limit: one table of known size, with generation-checked handles and
 * nothing else. */
#include "contenders/contender.h"

#include <pthread.h>
#include <stdlib.h>

enum {
    MOST_COLUMNS = 256,
    STAGGER = 192 /* keeps the columns from meeting in the same cache sets */
};

#define NONE UINT32_MAX

typedef struct handle {
    uint32_t slot, generation;
} handle;

typedef struct slot {
    uint32_t generation;
    uint32_t row; /* of a free slot: the next free one */
} slot;

typedef struct table {
    slot *slots;
    uint32_t *owners; /* each row's slot */
    uint32_t rows, slot_count, first_free;
} table;

typedef struct state {
    const bench_input *input;
    handle *entities;
    table table;
    void *blocks[MOST_COLUMNS], *columns[MOST_COLUMNS];
    bool *burning; /* by row */
    uint32_t edits;
    struct {
        uint32_t *targets, *next; /* by slot */
        uint32_t *first;          /* by target */
        size_t living;
    } follows;
} state;

static void *open_arrays(const bench_input *input) {
    state *self = bench_allocate(1, sizeof *self);
    self->input = input;
    if (input->type_count > MOST_COLUMNS) {
        bench_fail("the arrays take at most %d types; choose others with --contender",
                   MOST_COLUMNS);
    }
    self->entities = bench_allocate_touched(input->count, sizeof *self->entities);
    self->table.first_free = NONE;
    return self;
}

static void close_arrays(void *opaque) {
    state *self = opaque;
    for (size_t i = 0; i < MOST_COLUMNS; i++) {
        free(self->blocks[i]);
    }
    free(self->follows.targets);
    free(self->follows.next);
    free(self->follows.first);
    free(self->burning);
    free(self->table.slots);
    free(self->table.owners);
    free(self->entities);
    free(self);
}

static void reserve_column(state *self, size_t type) {
    size_t bytes = self->input->count * self->input->types[type].size;
    char *block = bench_allocate(bytes + type * STAGGER + 64, 1);
    self->blocks[type] = block;
    self->columns[type] = block + type * STAGGER + (64 - (uintptr_t)block % 64);
}

/* On first use, so that a cold figure and the count of bytes include it. */
static void reserve(state *self) {
    const bench_input *input = self->input;
    if (self->table.slots) {
        return;
    }
    self->table.slots = bench_allocate(input->count, sizeof(slot));
    self->table.owners = bench_allocate(input->count, sizeof(uint32_t));
    for (size_t type = 0; type < input->type_count; type++) {
        if (!input->standard || type != BENCH_BURNING) {
            reserve_column(self, type);
        }
    }
}

static inline handle add_row(table *rows) {
    uint32_t index = rows->first_free;
    if (index == NONE) {
        index = rows->slot_count++;
    } else {
        rows->first_free = rows->slots[index].row;
    }
    rows->slots[index].row = rows->rows;
    rows->owners[rows->rows++] = index;
    return (handle){index, rows->slots[index].generation};
}

static inline void free_slot(table *rows, uint32_t index) {
    rows->slots[index] = (slot){rows->slots[index].generation + 1, rows->first_free};
    rows->first_free = index;
}

static inline bool is_alive(const table *rows, handle entity) {
    return rows->slots[entity.slot].generation == entity.generation;
}

static void clear(void *opaque) {
    state *self = opaque;
    while (self->table.rows > 0) {
        free_slot(&self->table, self->table.owners[--self->table.rows]);
    }
    self->follows.living = 0;
}

static void scramble(void *opaque) {
    state *self = opaque;
    for (size_t i = 0; i < self->input->count; i++) {
        self->entities[i] = add_row(&self->table);
    }
    for (size_t i = 0; i < self->input->count; i++) {
        free_slot(&self->table, self->entities[self->input->order[i]].slot);
    }
    self->table.rows = 0;
}

static size_t living(void *opaque) {
    const state *self = opaque;
    return self->table.rows + self->follows.living;
}

static bool has(void *opaque, size_t entity, uint32_t type) {
    const state *self = opaque;
    if (!is_alive(&self->table, self->entities[entity])) {
        return false;
    }
    bool optional = self->input->standard && type == BENCH_BURNING;
    return !optional ||
           (self->burning && self->burning[self->table.slots[self->entities[entity].slot].row]);
}

static void *get(void *opaque, size_t entity, uint32_t type) {
    const state *self = opaque;
    size_t row = self->table.slots[self->entities[entity].slot].row;
    return (char *)self->columns[type] + row * self->input->types[type].size;
}

static void populate(void *opaque) {
    state *self = opaque;
    const bench_input *input = self->input;
    reserve(self);
    for (size_t entity = 0; entity < input->count; entity++) {
        const bench_definition *definition = &input->definitions[input->picks[entity]];
        self->entities[entity] = add_row(&self->table);
        for (size_t i = 0; i < definition->count; i++) {
            const bench_entry *entry = &definition->entries[i];
            memcpy(get(self, entity, entry->type), entry->value, input->types[entry->type].size);
        }
    }
}

static bench_relation relation_of(void *opaque, size_t entity) {
    const state *self = opaque;
    uint32_t target = self->follows.targets[self->entities[entity].slot];
    if (target == NONE) {
        return BENCH_UNRELATED;
    }
    return target == bench_target_of(self->input, entity) ? BENCH_RELATED : BENCH_MISRELATED;
}

/* The six columns, each with its type, for code that is the same for all of them. */
#define EACH_OF_SIX(X)                                                                             \
    X(bench_position, BENCH_POSITION)                                                              \
    X(bench_velocity, BENCH_VELOCITY)                                                              \
    X(bench_health, BENCH_HEALTH)                                                                  \
    X(bench_tint, BENCH_TINT)                                                                      \
    X(bench_bounds, BENCH_BOUNDS)                                                                  \
    X(bench_mass, BENCH_MASS)

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types */
#define COLUMN(Type, type) Type *column_##Type = self->columns[type];
#define VALUE(Type, type)                                                                          \
    const Type value_##Type = *(Type *)self->input->definitions[0].entries[type].value;
#define SET(Type, type) column_##Type[row] = value_##Type;
#define FILL(Type, type)                                                                           \
    for (size_t row = 0; row < count; row++) {                                                     \
        SET(Type, type)                                                                            \
    }
#define MOVE_LAST(Type, type) column_##Type[row] = column_##Type[last];
/* NOLINTEND(bugprone-macro-parentheses) */

static uint64_t spawn_six(void *opaque) {
    state *self = opaque;
    reserve(self);
    EACH_OF_SIX(COLUMN)
    EACH_OF_SIX(VALUE)
    table rows = self->table;
    for (size_t row = 0, count = self->input->count; row < count; row++) {
        self->entities[row] = add_row(&rows);
        EACH_OF_SIX(SET)
    }
    self->table = rows;
    return 0;
}

static uint64_t spawn_bulk(void *opaque) {
    state *self = opaque;
    reserve(self);
    EACH_OF_SIX(COLUMN)
    EACH_OF_SIX(VALUE)
    table rows = self->table;
    size_t count = self->input->count;
    for (size_t row = 0; row < count; row++) {
        self->entities[row] = add_row(&rows);
    }
    EACH_OF_SIX(FILL)
    self->table = rows;
    return 0;
}

static uint64_t spawn_sixteen(void *opaque) {
    state *self = opaque;
    reserve(self);
    bench_tint values[BENCH_SIXTEEN];
    bench_tint *columns[BENCH_SIXTEEN];
    for (size_t type = 0; type < BENCH_SIXTEEN; type++) {
        values[type] = *(bench_tint *)self->input->definitions[0].entries[type].value;
        columns[type] = self->columns[type];
    }
    table rows = self->table;
    for (size_t row = 0, count = self->input->count; row < count; row++) {
        self->entities[row] = add_row(&rows);
        for (size_t type = 0; type < BENCH_SIXTEEN; type++) {
            columns[type][row] = values[type];
        }
    }
    self->table = rows;
    return 0;
}

static uint64_t despawn(void *opaque) {
    state *self = opaque;
    EACH_OF_SIX(COLUMN)
    table rows = self->table;
    for (size_t i = 0, count = self->input->count; i < count; i++) {
        handle entity = self->entities[self->input->order[i]];
        if (is_alive(&rows, entity)) {
            uint32_t row = rows.slots[entity.slot].row;
            uint32_t last = --rows.rows;
            EACH_OF_SIX(MOVE_LAST)
            rows.slots[rows.owners[last]].row = row;
            rows.owners[row] = rows.owners[last];
            free_slot(&rows, entity.slot);
        }
    }
    self->table = rows;
    return 0;
}

static uint64_t iterate(void *opaque) {
    const state *self = opaque;
    bench_move(self->columns[BENCH_POSITION], self->columns[BENCH_VELOCITY], self->table.rows);
    return 0;
}

static uint64_t get_at_random(void *opaque) {
    const state *self = opaque;
    const bench_velocity *velocities = self->columns[BENCH_VELOCITY];
    uint64_t sum = 0;
    for (size_t i = 0; i < self->input->count; i++) {
        handle entity = self->entities[self->input->order[i]];
        if (is_alive(&self->table, entity)) {
            sum += bench_peek(&velocities[self->table.slots[entity.slot].row]);
        }
    }
    return sum;
}

static uint64_t look_up(void *opaque) {
    const state *self = opaque;
    uint64_t sum = 0;
    for (size_t i = 0; i < self->input->count; i++) {
        const bench_tint *column =
            self->columns[bench_lookup_type(self->input->order[i], self->input->type_count)];
        if (is_alive(&self->table, self->entities[i])) {
            sum += bench_peek(&column[self->table.slots[self->entities[i].slot].row]);
        }
    }
    return sum;
}

static void reserve_burning(void *opaque) {
    state *self = opaque;
    if (!self->burning) {
        self->burning = bench_allocate(self->input->count, sizeof *self->burning);
        reserve_column(self, BENCH_BURNING);
    }
}

static uint64_t add_remove(void *opaque) {
    const state self = *(state *)opaque;
    bench_burning *values = self.columns[BENCH_BURNING];
    size_t count = self.input->count;
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        if (is_alive(&self.table, self.entities[i])) {
            uint32_t row = self.table.slots[self.entities[i].slot].row;
            values[row] = bench_burning_of(i);
            self.burning[row] = true;
        }
    }
    for (size_t i = 0; i < count; i += BENCH_PEEK_STRIDE) {
        sum += bench_peek(get(opaque, count - 1 - i, BENCH_BURNING));
    }
    for (size_t i = 0; i < count; i++) {
        if (is_alive(&self.table, self.entities[i])) {
            self.burning[self.table.slots[self.entities[i].slot].row] = false;
        }
    }
    return sum;
}

static void spawn_targets(void *opaque) {
    state *self = opaque;
    const bench_input *input = self->input;
    if (!self->follows.first) {
        self->follows.targets = bench_allocate(input->count, sizeof(uint32_t));
        self->follows.next = bench_allocate(input->count, sizeof(uint32_t));
        self->follows.first = bench_allocate(input->target_count, sizeof(uint32_t));
    }
    memset(self->follows.first, 0xff, input->target_count * sizeof(uint32_t));
    self->follows.living = input->target_count;
}

static uint64_t relate(void *opaque) {
    const state self = *(state *)opaque;
    for (size_t i = 0; i < self.input->count; i++) {
        uint32_t source = self.entities[i].slot;
        size_t target = bench_target_of(self.input, i);
        self.follows.targets[source] = (uint32_t)target;
        self.follows.next[source] = self.follows.first[target];
        self.follows.first[target] = source;
    }
    return 0;
}

static void spawn_and_relate(void *opaque) {
    spawn_targets(opaque);
    relate(opaque);
}

static uint64_t despawn_targets(void *opaque) {
    state *self = opaque;
    for (size_t target = 0; target < self->input->target_count; target++) {
        for (uint32_t source = self->follows.first[target]; source != NONE;
             source = self->follows.next[source]) {
            self->follows.targets[source] = NONE;
        }
        self->follows.first[target] = NONE;
        self->follows.living--;
    }
    return 0;
}

static void settle_rows(const state *self, size_t first, size_t end) {
    bench_settle((bench_position *)self->columns[BENCH_POSITION] + first,
                 (bench_velocity *)self->columns[BENCH_VELOCITY] + first, end - first);
}

static void *settle_second_half(void *opaque) {
    const state *self = opaque;
    settle_rows(self, self->table.rows / 2, self->table.rows);
    return NULL;
}

static uint64_t settle_on_two_threads(void *opaque) {
    const state *self = opaque;
    pthread_t thread;
    if (pthread_create(&thread, NULL, settle_second_half, opaque) != 0) {
        bench_fail("cannot start a thread");
    }
    settle_rows(self, 0, self->table.rows / 2);
    pthread_join(thread, NULL);
    return 0;
}

static void reserve_tuning(void *opaque) {
    state *self = opaque;
    if (!self->blocks[0]) {
        self->blocks[0] = bench_allocate_touched(self->input->count, sizeof(uint32_t));
        for (size_t i = 0; i < self->input->count; i++) {
            ((uint32_t *)self->blocks[0])[i] = bench_edited_value(0);
        }
    }
}

/* As a reload must, it leaves alone a value that the game has changed. */
static uint64_t patch_tuning(void *opaque) {
    state *self = opaque;
    uint32_t *values = self->blocks[0];
    uint32_t old_value = bench_edited_value(self->edits);
    uint32_t new_value = bench_edited_value(++self->edits);
    for (size_t i = 0, count = self->input->count; i < count; i++) {
        values[i] = values[i] == old_value ? new_value : values[i];
    }
    return 0;
}

static uint64_t sum_tuning(void *opaque) {
    const state *self = opaque;
    uint64_t sum = self->input->count;
    for (size_t i = 0; i < self->input->count; i++) {
        sum += ((const uint32_t *)self->blocks[0])[i];
    }
    return sum;
}

static const bench_engine engine = {.open = open_arrays,
                                    .close = close_arrays,
                                    .clear = clear,
                                    .populate = populate,
                                    .scramble = scramble,
                                    .living = living,
                                    .has = has,
                                    .get = get,
                                    .relation_of = relation_of};

static const bench_engine one_column = {.open = open_arrays, .close = close_arrays, .clear = clear};

const bench_task bench_arrays_tasks[] = {
    {BENCH_SPAWN_SIX, "arrays", &engine, spawn_six, NULL, NULL},
    {BENCH_SPAWN_SIXTEEN, "arrays", &engine, spawn_sixteen, NULL, NULL},
    {BENCH_SPAWN_BULK, "arrays", &engine, spawn_bulk, NULL, NULL},
    {BENCH_DESPAWN, "arrays", &engine, despawn, NULL, NULL},
    {BENCH_ITERATE, "arrays", &engine, iterate, NULL, NULL},
    {BENCH_GET, "arrays", &engine, get_at_random, NULL, NULL},
    {BENCH_LOOKUP, "arrays", &engine, look_up, NULL, NULL},
    {BENCH_ADD_REMOVE, "arrays", &engine, add_remove, reserve_burning, NULL},
    {BENCH_RELATE, "arrays", &engine, relate, spawn_targets, NULL},
    {BENCH_DESPAWN_TARGETS, "arrays", &engine, despawn_targets, spawn_and_relate, NULL},
    {BENCH_OVERHEAD, "arrays", &engine, spawn_six, NULL, NULL},
    {BENCH_PARALLEL, "arrays", &engine, settle_on_two_threads, NULL, NULL},
    {BENCH_RELOAD_INSTANCES, "arrays", &one_column, patch_tuning, reserve_tuning, sum_tuning},
    {0}};
