/* Choosing an operation, and those that change one live entity. */
#include "model/model.h"

#include <stdlib.h>

const void *make_value(model *self, pair *what, value *storage) {
    const bool voiced = what->part == SOUND || what->part == HEARS;
    if (!(voiced || what->part <= ANCHOR || what->part == OWES) || roll(self, 4) == 0) {
        what->value = voiced ? NEW_VOICE : 0;
        return NULL;
    }
    what->value = roll(self, 1000000);
    if (voiced) {
        storage->voiced.pitch = (int)what->value;
        storage->voiced.sound.voice = &storage->voiced.pitch;
    } else if (what->part == ANCHOR) {
        storage->anchor = (Anchor){&storage->anchor.number, what->value, {0}};
    } else {
        storage->score.points = what->value;
    }
    return storage;
}

attempt begin_attempt(model *self) {
    attempt tried = {.first_expected = self->now.expected_count};
    if (roll(self, 6) == 0) {
        tried.before = malloc(sizeof(facts));
        if (tried.before) {
            *tried.before = self->now;
            const size_t failing = 1 + (size_t)roll(self, 3);
            tally_fail(&self->game.memory, failing, roll(self, 2));
        }
    }
    return tried;
}

/* A message may be left out only if a handler has despawned its entity or undone it since. */
void settle(model *self, int first_expected) {
    while (self->now.expected_count > first_expected) {
        const expectation *last = &self->expected[--self->now.expected_count];
        assert_true(self->quiet || last->heard || last->overtaken ||
                    !is_alive(self, last->about.source));
    }
}

void end_attempt(model *self, attempt *tried, kith_status status, kith_status expected) {
    const bool starved = tried->before && self->game.memory.failures && status == KITH_ERROR_MEMORY;
    tally_fail(&self->game.memory, 0, false);
    if (starved) {
        self->now = *tried->before;
        cancel_loss(self);
    }
    expected = finish_loss(self) ? expected : KITH_ERROR_RULE;
    free(tried->before);
    assert_int_equal(status, starved ? KITH_ERROR_MEMORY : expected);
    if (status != KITH_OK) {
        assert_reported(&self->game, status);
    }
    settle(self, tried->first_expected);
}

static pair pick_pair(model *self, int first_part, int end_part) {
    pair what = {pick_twin(self), first_part + roll(self, end_part - first_part), NOBODY, 0};
    if (what.part >= PLAIN_COUNT) {
        what.other = what.part == BODY ? roll(self, OBJECT_COUNT) : pick_twin(self);
    }
    return what;
}

static void add(model *self) {
    pair what = pick_pair(self, SCORE, BIRTH);
    value storage;
    const void *given = make_value(self, &what, &storage);
    const kith_entity entity = handle_of(self, what.source);
    const bool present = has_part(self, what.source, what.part);
    const bool ensures = roll(self, 2);
    kith_status expected = present && !ensures ? KITH_ERROR_PRESENT : KITH_OK;
    expected = breaks_rule(self, what.source, what.part, true) ? KITH_ERROR_RULE : expected;
    expected = is_alive(self, what.source) ? expected : KITH_ERROR_DEAD;
    attempt tried = begin_attempt(self);
    if (expected == KITH_OK && !present) {
        gain(self, what);
    }
    if (!ensures) {
        end_attempt(self, &tried,
                    kith_add(self->game.world, entity, self->components[what.part], given),
                    expected);
        return;
    }
    const void *stored = kith_ensure(self->game.world, entity, self->components[what.part], given);
    if (expected == KITH_OK && !has_part(self, what.source, what.part)) {
        expected = is_alive(self, what.source) ? KITH_ERROR_ABSENT : KITH_ERROR_DEAD;
    }
    end_attempt(self, &tried, stage_status(&self->game, stored), expected);
    assert_ptr_equal(stored, kith_try_get(self->game.world, entity, self->components[what.part]));
}

static void remove_part(model *self) {
    pair what = pick_pair(self, SCORE, PART_COUNT);
    what.other = NOBODY;
    kith_status expected = has_part(self, what.source, what.part) ? KITH_OK : KITH_ERROR_ABSENT;
    expected = is_alive(self, what.source) ? expected : KITH_ERROR_DEAD;
    expected = breaks_rule(self, what.source, what.part, false) ? KITH_ERROR_RULE : expected;
    attempt tried = begin_attempt(self);
    if (expected == KITH_OK) {
        plan_loss(self, what);
    }
    end_attempt(
        self, &tried,
        kith_remove(self->game.world, handle_of(self, what.source), self->components[what.part]),
        expected);
}

static void write_score(model *self) {
    const int who = pick_twin(self);
    Score *score = kith_try_get(self->game.world, handle_of(self, who), self->game.score);
    if (score) {
        score->points = twin_at(self, who)->values[SCORE] = roll(self, 1000000);
    }
}

static void set(model *self) {
    pair what = pick_pair(self, SCORE, BIRTH);
    value storage;
    const void *given = make_value(self, &what, &storage);
    kith_status expected = is_alive(self, what.source) ? KITH_OK : KITH_ERROR_DEAD;
    expected = breaks_rule(self, what.source, what.part, true) ? KITH_ERROR_RULE : expected;
    attempt tried = begin_attempt(self);
    if (has_part(self, what.source, what.part)) {
        twin_at(self, what.source)->values[what.part] = what.value;
        note_change(self, what.source, what.part, false);
    } else if (expected == KITH_OK) {
        gain(self, what);
    }
    end_attempt(self, &tried,
                kith_set(self->game.world, handle_of(self, what.source),
                         self->components[what.part], given),
                expected);
}

static void set_field(model *self) {
    const int who = pick_twin(self);
    const double number = roll(self, 1000000) + (roll(self, 8) ? 0 : 0.5);
    kith_status expected = number > (double)(int64_t)number ? KITH_ERROR_ARGUMENT : KITH_OK;
    expected = has_part(self, who, ANCHOR) ? expected : KITH_ERROR_ABSENT;
    expected = is_alive(self, who) ? expected : KITH_ERROR_DEAD;
    attempt tried = begin_attempt(self);
    if (expected == KITH_OK) {
        twin_at(self, who)->values[ANCHOR] = (int64_t)number;
        note_change(self, who, ANCHOR, false);
    }
    end_attempt(self, &tried,
                kith_set_field_number(self->game.world, handle_of(self, who),
                                      self->components[ANCHOR], "number", number),
                expected);
}

static void mark(model *self) {
    const pair what = pick_pair(self, SCORE, PART_COUNT);
    kith_status expected = has_part(self, what.source, what.part) ? KITH_OK : KITH_ERROR_ABSENT;
    expected = is_alive(self, what.source) ? expected : KITH_ERROR_DEAD;
    attempt tried = begin_attempt(self);
    if (expected == KITH_OK) {
        note_change(self, what.source, what.part, false);
    }
    end_attempt(self, &tried,
                kith_mark_changed(self->game.world, handle_of(self, what.source),
                                  self->components[what.part]),
                expected);
}

static void set_enabled(model *self) {
    const int who = pick_twin(self);
    const bool enabled = twin_at(self, who)->disabled || roll(self, 2);
    const kith_status expected = is_alive(self, who) ? KITH_OK : KITH_ERROR_DEAD;
    attempt tried = begin_attempt(self);
    if (expected == KITH_OK && twin_at(self, who)->disabled == enabled) {
        twin_at(self, who)->disabled = !enabled;
        inherit(self, who);
    }
    end_attempt(self, &tried, kith_set_enabled(self->game.world, handle_of(self, who), enabled),
                expected);
}

static void find_only(model *self) {
    const int part = roll(self, PLAIN_COUNT);
    int count = 0;
    int last = NOBODY;
    for (int who = 0; who < self->now.twin_count; who++) {
        count += has_part(self, who, part);
        last = has_part(self, who, part) ? who : last;
    }
    assert_entity(kith_only(self->game.world, self->components[part]),
                  handle_of(self, count == 1 ? last : NOBODY));
    if (count != 1) {
        assert_reported(&self->game, count ? KITH_ERROR_SEVERAL : KITH_ERROR_ABSENT);
    }
}

static void relate(model *self) {
    if (self->now.pair_count > MOST_PAIRS / 2) {
        return;
    }
    pair what = pick_pair(self, OWES, PART_COUNT);
    value storage;
    const void *given = make_value(self, &what, &storage);
    const bool living =
        is_alive(self, what.source) && (what.part == BODY || is_alive(self, what.other));
    kith_status expected = find_pair(self, what.source, what.part, what.other) == NOBODY
                               ? KITH_OK
                               : KITH_ERROR_PRESENT;
    expected = living ? expected : KITH_ERROR_DEAD;
    attempt tried = begin_attempt(self);
    if (expected == KITH_OK && what.part == HEARS && self->exclusive) {
        plan_replacement(self, what);
    } else if (expected == KITH_OK) {
        gain(self, what);
    }
    const kith_entity source = handle_of(self, what.source);
    const kith_component component = self->components[what.part];
    end_attempt(
        self, &tried,
        what.part == BODY
            ? kith_link(self->game.world, source, component, &self->objects[what.other])
            : kith_relate(self->game.world, source, component, handle_of(self, what.other), given),
        expected);
}

static void unrelate(model *self) {
    const pair what = self->now.pair_count && roll(self, 4)
                          ? self->now.pairs[roll(self, self->now.pair_count)]
                          : pick_pair(self, OWES, PART_COUNT);
    if (what.part != BODY && !is_alive(self, what.other)) {
        return;
    }
    kith_status expected =
        find_pair(self, what.source, what.part, what.other) == NOBODY ? KITH_ERROR_ABSENT : KITH_OK;
    expected = is_alive(self, what.source) ? expected : KITH_ERROR_DEAD;
    attempt tried = begin_attempt(self);
    if (expected == KITH_OK) {
        plan_loss(self, what);
    }
    const kith_entity source = handle_of(self, what.source);
    const kith_component component = self->components[what.part];
    end_attempt(
        self, &tried,
        what.part == BODY
            ? kith_unlink(self->game.world, source, component, &self->objects[what.other])
            : kith_unrelate(self->game.world, source, component, handle_of(self, what.other)),
        expected);
}

static void reparent(model *self) {
    const int child = pick_twin(self);
    const int parent = roll(self, 5) ? pick_twin(self) : NOBODY;
    const bool living = is_alive(self, child) && (parent == NOBODY || is_alive(self, parent));
    kith_status expected = living ? KITH_OK : KITH_ERROR_DEAD;
    for (int above = parent; expected == KITH_OK && above != NOBODY;
         above = twin_at(self, above)->parent) {
        if (!is_alive(self, above)) {
            return; /* Whether a half despawned ancestor still closes a cycle is not promised. */
        }
        expected = above == child ? KITH_ERROR_CYCLE : KITH_OK;
    }
    attempt tried = begin_attempt(self);
    if (expected == KITH_OK) {
        twin_at(self, child)->former_parent = twin_at(self, child)->parent;
        twin_at(self, child)->moving = twin_at(self, child)->parent != parent;
        twin_at(self, child)->parent = parent;
        twin_at(self, child)->adopted = ++self->time;
        inherit(self, child);
        touch(self, child);
    }
    end_attempt(self, &tried,
                kith_reparent(self->game.world, handle_of(self, child), handle_of(self, parent)),
                expected);
}

/* Seldom, because the quick ways to add and remove need spare rows and known archetypes. */
static void shrink(model *self) {
    if (self->depth == 0 && roll(self, 4) == 0) {
        assert_ok(kith_world_shrink(self->game.world));
    } else if (self->loop_depth > 0) {
        assert_refused(&self->game, kith_world_shrink(self->game.world), KITH_ERROR_BUSY);
    }
}

void change(model *self) {
    /* An operation appears as often as it should happen. */
    static void (*const operations[])(model *) = {
        spawn,
        spawn,
        spawn,
        despawn,
        despawn,
        add,
        add,
        add,
        add,
        remove_part,
        remove_part,
        remove_part,
        write_score,
        set,
        set,
        set_field,
        mark,
        set_enabled,
        set_enabled,
        find_only,
        loop,
        relate,
        relate,
        relate,
        relate,
        unrelate,
        reparent,
        reparent,
        shrink,
        loop,
        loop,
        change_in_bulk,
        change_in_parallel,
        aim_query,
        subscribe,
        unsubscribe,
        toggle_broadcaster,
        broadcast,
    };
    operations[self->now.twin_count ? roll(self, (int)KITH_COUNT(operations)) : 0](self);
    assert_int_equal(self->game.errors, 0);
    if (self->depth == 0) {
        check_all_was_told(self);
    }
    compare(self);
}

void meddle(model *self) {
    tally_fail(&self->game.memory, 0, false);
    if (self->depth < MOST_DEPTH && roll(self, 2 + 2 * self->depth) == 0) {
        compare(self);
        self->depth++;
        for (int count = 1 + roll(self, 3); count > 0; count--) {
            change(self);
        }
        self->depth--;
    }
}
