#include "inputs/frame.h"

#include <stdlib.h>

enum {
    PLAIN,
    BURNING,
    DEAD
};

/* The cast's size is far below the number of entities in the state `from`. */
static void draw(bench_frame *self, bench_cast *cast, size_t count, uint8_t from, uint8_t to) {
    for (cast->count = 0; cast->count < count;) {
        uint32_t entity = bench_below(&self->random, self->input->count);
        if (self->states[entity] == from) {
            self->states[entity] = to;
            cast->entities[cast->count++] = entity;
        }
    }
}

/* Returns how many of them were burning. */
static size_t draw_despawned(bench_frame *self) {
    size_t burning = 0;
    for (self->despawned.count = 0; self->despawned.count < self->input->count / 100;) {
        uint32_t entity = bench_below(&self->random, self->input->count);
        if (self->states[entity] != DEAD) {
            burning += self->states[entity] == BURNING;
            self->states[entity] = DEAD;
            self->despawned.entities[self->despawned.count++] = entity;
        }
    }
    return burning;
}

static void draw_read(bench_frame *self) {
    const bench_input *input = self->input;
    self->read.count = 0;
    for (size_t i = 0; input->holder_count > 0 && i < input->count / 10; i++) {
        uint32_t entity = input->holders[bench_below(&self->random, input->holder_count)];
        if (self->states[entity] != DEAD) {
            self->read.entities[self->read.count++] = entity;
        }
    }
}

static bench_cast make_cast(const bench_input *input) {
    return (bench_cast){bench_allocate_touched(input->count / 10, sizeof(uint32_t)), 0};
}

bench_frame *bench_frame_create(const bench_input *input) {
    bench_frame *self = bench_allocate(1, sizeof *self);
    *self = (bench_frame){.spawned = make_cast(input),
                          .despawned = make_cast(input),
                          .ignited = make_cast(input),
                          .doused = make_cast(input),
                          .read = make_cast(input),
                          .input = input,
                          .random = {input->seed + 2},
                          .states = bench_allocate(input->count, 1)};
    draw_despawned(self);
    draw(self, &self->ignited, input->count / BENCH_STATUS_EVERY, PLAIN, BURNING);
    return self;
}

void bench_frame_advance(bench_frame *frame) {
    bench_cast emptied = frame->despawned;
    frame->despawned = frame->spawned;
    frame->spawned = emptied;
    for (size_t i = 0; i < emptied.count; i++) {
        frame->states[emptied.entities[i]] = PLAIN;
    }
    /* Those that died burning are replaced, so that the share stays. */
    size_t lost = draw_despawned(frame);
    size_t changes = frame->input->count / 20;
    size_t doused = (changes - lost) / 2;
    draw(frame, &frame->ignited, doused + lost, PLAIN, BURNING);
    draw(frame, &frame->doused, doused, BURNING, PLAIN);
    draw_read(frame);
}

void bench_frame_destroy(bench_frame *frame_or_null) {
    bench_frame *self = frame_or_null;
    if (self) {
        free(self->spawned.entities);
        free(self->despawned.entities);
        free(self->ignited.entities);
        free(self->doused.entities);
        free(self->read.entities);
        free(self->states);
        free(self);
    }
}
