/* Queries: loops that change the world as they go, and changes in bulk and in parallel. */
#include "model/model.h"

/* Coarse, so that some are equal. */
static int by_score(kith_entity left, const void *left_value, kith_entity right,
                    const void *right_value, void *context) {
    (void)left;
    (void)right;
    (void)context;
    return (int)(number_in(SCORE, left_value) / 100000 - number_in(SCORE, right_value) / 100000);
}

void create_query(model *self, int query) {
    const pattern *wanted = &patterns[query];
    kith_term terms[KITH_COUNT(wanted->terms)];
    for (size_t i = 0; i < wanted->term_count; i++) {
        terms[i] = (kith_term){.component = self->components[wanted->terms[i].part],
                               .match = wanted->terms[i].match,
                               .changed = wanted->terms[i].changed,
                               .from = wanted->terms[i].from};
    }
    kith_query_destroy(self->queries[query]);
    self->aims[query] = NOBODY;
    self->queries[query] = kith_query_create(
        self->game.world,
        &(kith_query_options){
            .terms = terms,
            .term_count = wanted->term_count,
            .instance_of = kith_static_id_name(self->game.registry, self->ids[wanted->instance_of]),
            .parents_first = wanted->parents_first,
            .disabled = wanted->disabled,
            .compare = wanted->ordered ? by_score : NULL});
    for (int who = 0; who < self->now.twin_count; who++) {
        twin_at(self, who)->unseen |= 1U << query;
    }
    assert_non_null(self->queries[query]);
}

void aim_query(model *self) {
    const int query = roll(self, QUERY_COUNT);
    const pair aim =
        self->now.pair_count ? self->now.pairs[roll(self, self->now.pair_count)] : (pair){0};
    if (self->running[query]) {
        return;
    }
    create_query(self, query);
    if (patterns[query].aimed && aim.part == patterns[query].terms[0].part &&
        (aim.part == BODY || is_alive(self, aim.other))) {
        self->aims[query] = aim.other;
        assert_ok(aim.part == BODY
                      ? kith_query_set_object(self->queries[query], 0, &self->objects[aim.other])
                      : kith_query_set_target(self->queries[query], 0, handle_of(self, aim.other)));
    }
    for (int who = 0; who < self->now.twin_count; who++) {
        if (twin_at(self, who)->changed > self->loop_start || !matches(self, who, query)) {
            twin_at(self, who)->steady &= ~(1U << query);
        }
    }
}

/* One loop. It may visit what matched as it or the outermost began, and must visit what has been
 * steady. */
typedef struct visit {
    int query;
    bool matched[MOST_TWINS], visited[MOST_TWINS], too_late[MOST_TWINS];
    int parents[MOST_TWINS];
    bool outermost;
    int64_t ranks[MOST_TWINS], last_rank; /* of an ordered one */
} visit;

void hold_rows(model *self) {
    if (self->loop_depth++ == 0) {
        self->loop_start = self->time;
        for (int who = 0; who < self->now.twin_count; who++) {
            twin_at(self, who)->steady = 0;
            for (int each = 0; each < QUERY_COUNT; each++) {
                twin_at(self, who)->steady |= (uint32_t)matches(self, who, each) << each;
            }
            twin_at(self, who)->matched = twin_at(self, who)->steady;
        }
    }
}

static void begin_visit(model *self, visit *tour, int query) {
    *tour = (visit){.query = query, .outermost = self->loop_depth == 0};
    hold_rows(self);
    for (int who = 0; who < self->now.twin_count; who++) {
        tour->matched[who] =
            matches(self, who, query) || (twin_at(self, who)->matched >> query & 1);
        twin *known = twin_at(self, who);
        if (query >= FIRST_CHANGED_QUERY) {
            tour->matched[who] &= (known->unseen | known->taken) >> query & 1;
        }
        if (tour->outermost) {
            known->taken |= known->unseen & 1U << query;
            known->unseen &= ~(1U << query);
        }
        tour->ranks[who] = known->values[SCORE] / 100000;
        tour->parents[who] = is_alive(self, who) ? twin_at(self, who)->parent : NOBODY;
    }
    self->running[query]++;
    self->looping[query]++;
}

static void end_visit(model *self, const visit *tour, bool complete) {
    for (int who = 0; complete && who < self->now.twin_count; who++) {
        assert_true(tour->visited[who] || !is_alive(self, who) || !tour->matched[who] ||
                    !(twin_at(self, who)->steady >> tour->query & 1));
        twin_at(self, who)->taken &= ~((uint32_t)tour->outermost << tour->query);
    }
    self->looping[tour->query]--;
    self->running[tour->query]--;
    self->loop_depth--;
}

static void check_column(model *self, const kith_rows *rows, size_t row, int query, size_t term) {
    const int who = find_twin(self, rows->entities[row]);
    const int part = patterns[query].terms[term].part;
    const kith_match match = patterns[query].terms[term].match;
    const char *column = rows->columns[term];
    const kith_from from = patterns[query].terms[term].from;
    if (from != KITH_FROM_SELF) {
        assert_int_equal(rows->count, 1);
        assert_ptr_equal(column, kith_try_get(rows->world,
                                              handle_of(self, holder_for(self, who, part, from)),
                                              self->components[part]));
        return;
    }
    if (match == KITH_MATCH_ALL || twin_at(self, who)->changed <= self->loop_start) {
        assert_true(part == BODY || (column != NULL) == has_part(self, who, part));
    }
    if (column && part <= ANCHOR) {
        const size_t size =
            kith_component_describe(self->game.registry, self->components[part])->size;
        assert_ptr_equal(column + row * size,
                         kith_try_get(rows->world, rows->entities[row], self->components[part]));
    } else if (column && (part == OWES || part == HEARS)) {
        assert_int_equal(rows->count, 1);
        assert_int_equal(number_in(part, column),
                         self->now.pairs[find_pair(self, who, part, self->aims[query])].value);
    }
}

static void check_run(model *self, visit *tour, const kith_rows *rows) {
    assert_true(rows->count > 0);
    for (size_t row = 0; row < rows->count; row++) {
        const int who = find_twin(self, rows->entities[row]);
        assert_true(who != NOBODY && tour->matched[who] && matches(self, who, tour->query));
        assert_false(tour->visited[who] || tour->too_late[who]);
        tour->visited[who] = true;
        assert_true(!patterns[tour->query].ordered || tour->last_rank <= tour->ranks[who]);
        tour->last_rank = tour->ranks[who];
        assert_true(tour->query >= FIRST_CHANGED_QUERY ||
                    !kith_query_why_not(self->queries[tour->query], rows->entities[row]));
        for (int above = who; patterns[tour->query].parents_first && above != NOBODY;
             above = tour->parents[above]) {
            tour->too_late[above] = true;
        }
        for (size_t term = 0; term < patterns[tour->query].term_count; term++) {
            check_column(self, rows, row, tour->query, term);
        }
    }
}

static void run_loop(model *self, visit *tour, int query, bool meddles) {
    const size_t count = kith_query_count(self->queries[query]);
    const kith_entity first = kith_query_first(self->queries[query]);
    size_t visited = 0;
    if (self->now.twin_count && !self->loop_depth) {
        const int who = pick_twin(self);
        const twin *known = twin_at(self, who);
        assert_int_equal(
            !kith_query_why_not(self->queries[query], known->handle),
            matches(self, who, query) &&
                (query < FIRST_CHANGED_QUERY || (known->unseen | known->taken) >> query & 1));
    }
    begin_visit(self, tour, query);
    kith_rows rows = kith_query_begin(self->queries[query]);
    assert_ok(rows.status);
    bool complete = true;
    while (complete && kith_query_next(&rows)) {
        check_run(self, tour, &rows);
        assert_true(visited || kith_entity_equal(rows.entities[0], first) ||
                    patterns[query].parents_first);
        visited += rows.count;
        const kith_entity last = rows.entities[rows.count - 1];
        const unsigned long long disturbances = *rows.disturbances;
        for (size_t row = 0; meddles && row < rows.count; row++) {
            meddle(self);
        }
        assert_true(!kith_alive(rows.world, last) ||
                    kith_entity_equal(rows.entities[rows.count - 1], last));
        assert_true(kith_rows_valid(&rows, rows.count - 1)
                        ? matches(self, find_twin(self, last), query)
                        : *rows.disturbances != disturbances);
        complete = !meddles || roll(self, 20);
    }
    kith_query_end(&rows);
    end_visit(self, tour, complete);
    assert_true(meddles || visited == count);
}

void loop(model *self) {
    visit tour;
    run_loop(self, &tour, roll(self, QUERY_COUNT), true);
}

void change_in_bulk(model *self) {
    visit tour;
    const int query = roll(self, FIRST_CHANGED_QUERY);
    run_loop(self, &tour, query, false);
    self->running[query]++;
    if (roll(self, 8) == 0) {
        despawn_all(self, tour.visited, self->queries[query]);
        self->running[query]--;
        return;
    }
    const bool adds = roll(self, 2);
    pair what = {.part = roll(self, adds ? BIRTH : PART_COUNT), .other = NOBODY};
    value storage;
    const void *given = make_value(self, &what, &storage);
    kith_status expected = KITH_OK;
    for (int who = 0; who < self->now.twin_count; who++) {
        if (tour.visited[who] && breaks_rule(self, who, what.part, adds)) {
            expected = KITH_ERROR_RULE;
        }
    }
    attempt tried = begin_attempt(self);
    for (what.source = 0; expected == KITH_OK && what.source < self->now.twin_count;
         what.source++) {
        if (tour.visited[what.source] && has_part(self, what.source, what.part) != adds) {
            (adds ? gain : plan_loss)(self, what);
        }
    }
    end_attempt(self, &tried,
                adds ? kith_query_add(self->queries[query], self->components[what.part], given)
                     : kith_query_remove(self->queries[query], self->components[what.part]),
                expected);
    self->running[query]--;
}

/* Queued ahead of each change, so that the reference makes it just before the world does. */
typedef struct forecast {
    model *owner;
    pair what;
    bool adds;
} forecast;

static kith_status apply_forecast(kith_world *world, void *data) {
    (void)world;
    const forecast *next = data;
    assert_true(finish_loss(next->owner));
    if (is_alive(next->owner, next->what.source) &&
        has_part(next->owner, next->what.source, next->what.part) != next->adds) {
        (next->adds ? gain : plan_loss)(next->owner, next->what);
    }
    return KITH_OK;
}

static void queue_changes(const kith_rows *rows, kith_queue *queue, void *context) {
    model *self = context;
    for (size_t row = 0; row < rows->count; row++) {
        const kith_entity entity =
            roll(self, 2) ? rows->entities[row] : handle_of(self, pick_twin(self));
        forecast next = {
            self, {find_twin(self, entity), roll(self, BIRTH), NOBODY, 0}, roll(self, 2)};
        if (self->strict && next.what.part != IDENTIFIER) {
            next.what.part = SOUND; /* whether another is allowed by its turn is not known yet */
        }
        const Score score = {roll(self, 1000000)};
        const kith_component component = self->components[next.what.part];
        next.what.value = next.what.part == SOUND ? NEW_VOICE : 0;
        next.what.value += next.what.part == SCORE ? score.points : 0;
        assert_ok(kith_queue_call(queue, apply_forecast, &next, sizeof next));
        assert_ok(next.adds ? kith_queue_add(queue, entity, component,
                                             next.what.part == SCORE ? &score : NULL)
                            : kith_queue_remove(queue, entity, component));
    }
}

void change_in_parallel(model *self) {
    const int query = roll(self, FIRST_CHANGED_QUERY);
    const int first_expected = self->now.expected_count;
    if (!patterns[query].parents_first && !patterns[query].ordered) {
        self->running[query]++;
        assert_ok(kith_query_parallel(self->queries[query], queue_changes, self,
                                      &(kith_parallel_options){.task_rows = 3}));
        self->running[query]--;
        assert_true(finish_loss(self));
        settle(self, first_expected);
    }
}
