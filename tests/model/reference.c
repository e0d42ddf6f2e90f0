/* The reference's own state. Nothing here calls into the world. */
#include "model/model.h"

const pattern patterns[QUERY_COUNT] = {
    {.term_count = 0},
    {.terms = {{.part = SCORE},
               {.part = SOUND, .match = KITH_MATCH_OPTIONAL},
               {.part = ANCHOR, .match = KITH_MATCH_OPTIONAL}},
     .term_count = 3},
    {.terms = {{.part = SOUND}, {.part = ENEMY, .match = KITH_MATCH_NONE}}, .term_count = 2},
    {.terms = {{.part = ENEMY, .match = KITH_MATCH_ANY},
               {.part = BODY, .match = KITH_MATCH_ANY},
               {.part = SCORE, .match = KITH_MATCH_ANY}},
     .term_count = 3},
    {.terms = {{.part = OWES}, {.part = SCORE, .match = KITH_MATCH_OPTIONAL}}, .term_count = 2},
    {.terms = {{.part = HEARS}}, .term_count = 1, .aimed = true},
    {.terms = {{.part = BODY}, {.part = OWES, .match = KITH_MATCH_NONE}},
     .term_count = 2,
     .aimed = true},
    {.terms = {{.part = IDENTIFIER, .match = KITH_MATCH_NONE}},
     .term_count = 1,
     .instance_of = ORC},
    {.terms = {{.part = SCORE}}, .term_count = 1, .parents_first = true},
    {.terms = {{.part = OWES}}, .term_count = 1, .parents_first = true, .aimed = true},
    {.terms = {{.part = SOUND}}, .term_count = 1, .disabled = KITH_DISABLED_ONLY},
    {.terms = {{.part = SCORE}}, .term_count = 1, .disabled = KITH_DISABLED_INCLUDE},
    {.terms = {{.part = SCORE, .from = KITH_FROM_ANCESTOR},
               {.part = SOUND, .match = KITH_MATCH_OPTIONAL, .from = KITH_FROM_PARENT}},
     .term_count = 2},
    {.terms = {{.part = SCORE}}, .term_count = 1, .ordered = true},
    [FIRST_CHANGED_QUERY] = {.terms = {{.part = SCORE, .changed = true},
                                       {.part = SOUND, .match = KITH_MATCH_OPTIONAL}},
                             .term_count = 2},
    {.terms = {{.part = SOUND, .match = KITH_MATCH_ANY, .changed = true},
               {.part = OWES, .match = KITH_MATCH_ANY, .changed = true},
               {.part = ANCHOR, .match = KITH_MATCH_ANY, .changed = true}},
     .term_count = 3},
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

int holder_for(model *self, int who, int part, kith_from from) {
    if (from != KITH_FROM_SELF) {
        who = twin_at(self, who)->parent;
    }
    if (who == NOBODY || !is_alive(self, who)) {
        return NOBODY;
    }
    if (has_part(self, who, part)) {
        return who;
    }
    return from == KITH_FROM_ANCESTOR ? holder_for(self, who, part, from) : NOBODY;
}

bool holds(model *self, pair about) {
    return about.part < PLAIN_COUNT
               ? has_part(self, about.source, about.part)
               : find_pair(self, about.source, about.part, about.other) != NOBODY;
}

bool breaks_rule(model *self, int who, int part, bool adds) {
    if (!self->strict || !is_alive(self, who) || has_part(self, who, part) == adds) {
        return false;
    }
    if (part == ANCHOR) {
        return adds && (!has_part(self, who, SCORE) || has_part(self, who, ENEMY));
    }
    return part == (adds ? ENEMY : SCORE) && has_part(self, who, ANCHOR);
}

void note_change(model *self, int who, int part, bool gained) {
    twin_at(self, who)->tellable |= 1U << part;
    twin_at(self, who)->untold |= 1U << part;
    for (int query = FIRST_CHANGED_QUERY; query < QUERY_COUNT; query++) {
        for (size_t i = 0; i < patterns[query].term_count; i++) {
            if (patterns[query].terms[i].changed && patterns[query].terms[i].part == part &&
                (gained || !self->looping[query])) {
                twin_at(self, who)->unseen |= 1U << query;
            }
        }
    }
}

void inherit(model *self, int who) {
    twin *known = twin_at(self, who);
    const bool hidden =
        known->disabled || (known->parent != NOBODY && is_alive(self, known->parent) &&
                            twin_at(self, known->parent)->hidden);
    if (hidden == known->hidden) {
        return;
    }
    known->hidden = hidden;
    touch(self, who);
    for (int part = 0; !hidden && part < PART_COUNT; part++) {
        if (has_part(self, who, part)) {
            note_change(self, who, part, true);
        }
    }
    for (int child = 0; child < self->now.twin_count; child++) {
        if (twin_at(self, child)->parent == who && is_alive(self, child)) {
            inherit(self, child);
        }
    }
}

bool matches(model *self, int who, int query) {
    const pattern *wanted = &patterns[query];
    const origin from = twin_at(self, who)->origin;
    if (!is_alive(self, who) ||
        wanted->disabled ==
            (twin_at(self, who)->hidden ? KITH_DISABLED_SKIP : KITH_DISABLED_ONLY) ||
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
                             : holder_for(self, who, part, wanted->terms[i].from) != NOBODY;
        if ((match == KITH_MATCH_ALL && !has) || (match == KITH_MATCH_NONE && has)) {
            return false;
        }
        wants_any |= match == KITH_MATCH_ANY;
        has_any |= match == KITH_MATCH_ANY && has;
    }
    return has_any || !wants_any;
}

/* What is beneath it may match by it. */
void touch(model *self, int who) {
    twin_at(self, who)->changed = ++self->time;
    for (int child = 0; self->loop_depth && child < self->now.twin_count; child++) {
        if (twin_at(self, child)->parent == who && is_alive(self, child)) {
            touch(self, child);
        }
    }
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
    note_change(self, what.source, what.part, true);
    twin_at(self, what.source)->warned |= (uint32_t)(self->warning_depth > 0) << what.part;
    expect(self, KITH_TOPIC_ADDED, what);
}

void drop_pair(model *self, int index) {
    pair *pairs = self->now.pairs;
    const pair dropped = pairs[index];
    memmove(&pairs[index], &pairs[index + 1],
            (size_t)(--self->now.pair_count - index) * sizeof(pair));
    twin_at(self, dropped.source)->untold &= ~(1U << dropped.part);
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
