/* The reference's own state. Nothing here calls into the world. */
#include "model/model.h"

const pattern patterns[QUERY_COUNT] = {
    {.term_count = 0},
    {.terms = {{SCORE, KITH_MATCH_ALL}, {SOUND, KITH_MATCH_OPTIONAL}}, .term_count = 2},
    {.terms = {{SOUND, KITH_MATCH_ALL}, {ENEMY, KITH_MATCH_NONE}}, .term_count = 2},
    {.terms = {{ENEMY, KITH_MATCH_ANY}, {BODY, KITH_MATCH_ANY}, {SCORE, KITH_MATCH_ANY}},
     .term_count = 3},
    {.terms = {{OWES, KITH_MATCH_ALL}, {SCORE, KITH_MATCH_OPTIONAL}}, .term_count = 2},
    {.terms = {{HEARS, KITH_MATCH_ALL}}, .term_count = 1, .aimed = true},
    {.terms = {{BODY, KITH_MATCH_ALL}, {OWES, KITH_MATCH_NONE}}, .term_count = 2, .aimed = true},
    {.terms = {{IDENTIFIER, KITH_MATCH_NONE}}, .term_count = 1, .instance_of = ORC},
    {.terms = {{SCORE, KITH_MATCH_ALL}}, .term_count = 1, .parents_first = true},
    {.terms = {{OWES, KITH_MATCH_ALL}}, .term_count = 1, .parents_first = true, .aimed = true},
};

int find_twin(model *self, kith_entity handle) {
    for (int who = self->now.twin_count - 1; who >= 0; who--) {
        if (kith_entity_equal(handle_of(self, who), handle)) {
            return who;
        }
    }
    return NOBODY;
}

int pick_twin(model *self) {
    int who = roll(self, self->now.twin_count);
    for (int tries = roll(self, 12) ? 60 : 0; tries > 0 && !is_alive(self, who); tries--) {
        who = roll(self, self->now.twin_count);
    }
    return who;
}

int find_pair(model *self, int source, int part, int other) {
    for (int i = 0; i < self->now.pair_count; i++) {
        const pair *known = &self->now.pairs[i];
        if (known->source == source && known->part == part &&
            (other == NOBODY || known->other == other)) {
            return i;
        }
    }
    return NOBODY;
}

bool has_part(model *self, int who, int part) {
    return is_alive(self, who) &&
           (part < PLAIN_COUNT ? twin_at(self, who)->has[part]
                               : find_pair(self, who, part, NOBODY) != NOBODY);
}

bool matches(model *self, int who, int query) {
    const pattern *wanted = &patterns[query];
    const origin from = twin_at(self, who)->origin;
    if (!is_alive(self, who) ||
        (wanted->instance_of == ORC && (from == BARE || from == PEBBLE || from == CAMP))) {
        return false;
    }
    bool wants_any = false;
    bool has_any = false;
    for (size_t i = 0; i < wanted->term_count; i++) {
        const int part = wanted->terms[i].part;
        const kith_match match = wanted->terms[i].match;
        const bool has = i == 0 && wanted->aimed
                             ? find_pair(self, who, part, self->aims[query]) != NOBODY
                             : has_part(self, who, part);
        if ((match == KITH_MATCH_ALL && !has) || (match == KITH_MATCH_NONE && has)) {
            return false;
        }
        wants_any |= match == KITH_MATCH_ANY;
        has_any |= match == KITH_MATCH_ANY && has;
    }
    return has_any || !wants_any;
}

void touch(model *self, int who) {
    twin_at(self, who)->changed = ++self->time;
    for (int query = 0; query < QUERY_COUNT; query++) {
        if (!matches(self, who, query)) {
            twin_at(self, who)->steady &= ~(1U << query);
        }
    }
}

void expect(model *self, kith_topic topic, pair about) {
    assert_true(self->now.expected_count < MOST_EXPECTED);
    self->expected[self->now.expected_count++] = (expectation){.topic = topic, .about = about};
}

void gain(model *self, pair what) {
    if (what.part < PLAIN_COUNT) {
        twin_at(self, what.source)->has[what.part] = true;
        twin_at(self, what.source)->values[what.part] = what.value;
    } else {
        assert_true(self->now.pair_count < MOST_PAIRS);
        self->now.pairs[self->now.pair_count++] = what;
    }
    touch(self, what.source);
    expect(self, KITH_TOPIC_ADDED, what);
}

void drop_pair(model *self, int index) {
    pair *pairs = self->now.pairs;
    const pair dropped = pairs[index];
    memmove(&pairs[index], &pairs[index + 1],
            (size_t)(--self->now.pair_count - index) * sizeof(pair));
    touch(self, dropped.source);
}

void lose(model *self, pair what) {
    twin *loser = twin_at(self, what.source);
    if (what.part < PLAIN_COUNT) {
        loser->has[what.part] = loser->broadcasts[what.part] = false;
        loser->uid = what.part == IDENTIFIER ? (kith_uid){0, 0} : loser->uid;
        touch(self, what.source);
        expect(self, KITH_TOPIC_REMOVED, what);
    }
    for (int index = 0; (index = find_pair(self, what.source, what.part, what.other)) != NOBODY;) {
        const pair lost = self->now.pairs[index];
        drop_pair(self, index);
        expect(self, KITH_TOPIC_REMOVED, lost);
    }
}
