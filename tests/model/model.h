/* A naive reference for the world: arrays and linear searches. Each operation changes the reference
 * first and the world second, so that a handler finds the two alike. */
#ifndef KITH_TESTS_MODEL_H
#define KITH_TESTS_MODEL_H

#include "support/anchor.h"
#include "support/stage_load.h"

#define MOST_TWINS 300
#define MOST_PAIRS 120
#define MOST_LISTENERS 60
#define MOST_EXPECTED 1000
#define OBJECT_COUNT 3
#define QUERY_COUNT 16
#define FIRST_CHANGED_QUERY 14
#define MOST_DEPTH 4
#define NOBODY (-1)

/* The components. The first three hold a number, as do the two relations. ANCHOR has a move hook,
 * requires SCORE and conflicts with ENEMY. */
enum {
    SCORE,
    SOUND,
    ANCHOR,
    ENEMY,
    IDENTIFIER,
    BIRTH,
    OWES,
    HEARS,
    BODY,
    PART_COUNT
};
#define PLAIN_COUNT OWES

typedef enum origin {
    BARE,
    ORC,
    CHIEF,
    PEBBLE, /* only bytes, so that a batch is filled in a column at a time */
    CAMP,
    BOSS,
    ORIGIN_COUNT
} origin;

/* In the order that an entity passes through them. */
typedef enum phase {
    ALIVE,
    LAST_LOOK,
    NULL_NOTICE,
    CLEANING,
    GONE
} phase;

/* An entity. Twins are never reused, so the dead ones supply stale handles. */
typedef struct twin {
    kith_entity handle;
    kith_uid uid; /* null until first seen */
    phase phase;
    origin origin;
    bool has[PLAIN_COUNT], broadcasts[PLAIN_COUNT];
    int64_t values[PLAIN_COUNT];
    int parent;
    int adopted;      /* the time at which it got its parent */
    int changed;      /* the time of its last change */
    int despawner;    /* the depth of the call that is despawning it */
    bool doomed;      /* a despawn has been asked for */
    uint32_t matched; /* the queries it matched as the outermost loop began */
    uint32_t steady;  /* those of them that it has matched ever since */
    bool disabled, hidden;
    uint32_t unseen; /* the queries that have a change of it to see */
    uint32_t taken;  /* those whose outermost loop has taken one, and not yet used it up */
    /* A bit for each part. */
    uint32_t tellable; /* changed within the outermost operation */
    uint32_t untold;   /* changed since the last Changed */
    uint32_t warned;   /* Removing has been heard, or need not be */
    bool moving;       /* from `former_parent`, and Reparented is due */
    int former_parent;
} twin;

/* `other` is a twin, or for BODY one of the objects. */
typedef struct pair {
    int source, part, other;
    int64_t value;
} pair;

typedef struct expectation {
    kith_topic topic;
    pair about;
    bool heard;
    bool overtaken; /* by a message that says the opposite */
} expectation;

/* A removal that the world has been asked for. The reference makes it after the handlers of
 * Removing, which is known by the next message or by the end of the call. */
typedef struct loss {
    bool planned, holds_rows;
    bool sources[MOST_TWINS];
    pair what;     /* `other` may be NOBODY: all of that part */
    bool replaced; /* by `next`, of an exclusive relation */
    pair next;
} loss;

typedef struct model model;

typedef struct listener {
    model *owner;
    kith_subscription subscription;
    int who, part; /* NOBODY: any */
    bool ended;
} listener;

typedef struct pattern {
    struct {
        int part;
        kith_match match;
        bool changed;
        kith_from from;
    } terms[3];
    size_t term_count;
    origin instance_of;
    bool parents_first;
    bool aimed; /* its first term has a target or an object */
    kith_disabled disabled;
    bool ordered; /* by its first term */
} pattern;

/* All that a failed call must leave as it was. */
typedef struct facts {
    twin twins[MOST_TWINS];
    pair pairs[MOST_PAIRS];
    int twin_count, pair_count, expected_count;
} facts;

struct model {
    stage game;
    facts now;
    uint64_t seed;
    bool quiet;                  /* nobody subscribes to the built-in topics */
    bool exclusive, fatal;       /* what the binding says of HEARS */
    bool warns;                  /* somebody subscribes to Removing */
    bool strict;                 /* the world checks the rules */
    loss losses[MOST_DEPTH + 1]; /* by depth */
    int warning_depth;
    int time, depth, despawn_depth, loop_depth, loop_start;
    kith_component components[PART_COUNT];
    kith_static_id ids[ORIGIN_COUNT];
    char objects[OBJECT_COUNT];
    kith_query *queries[QUERY_COUNT];
    int aims[QUERY_COUNT], running[QUERY_COUNT], looping[QUERY_COUNT];
    expectation expected[MOST_EXPECTED];
    listener listeners[MOST_LISTENERS];
    int listener_count;
    kith_topic shout;
    struct {
        kith_entity handles[ORIGIN_COUNT][4]; /* from the constructor of Birth, if they have it */
        int counts[ORIGIN_COUNT];
        int64_t scores[4];
        bool by_spawner;
        bool lone; /* one entity without Birth, known only from its message or the result */
        origin lone_origin;
    } births;
};

static inline int roll(model *self, int bound) {
    return (int)random_below(&self->seed, (size_t)bound);
}

static inline twin *twin_at(model *self, int who) {
    return &self->now.twins[who];
}

static inline bool is_alive(model *self, int who) {
    return twin_at(self, who)->phase <= LAST_LOOK;
}

static inline kith_entity handle_of(model *self, int who) {
    return who == NOBODY ? NO_ENTITY : twin_at(self, who)->handle;
}

/* reference.c */
extern const pattern patterns[QUERY_COUNT];
int find_twin(model *self, kith_entity handle);
int pick_twin(model *self);                                  /* mostly a live one */
int find_pair(model *self, int source, int part, int other); /* `other` may be NOBODY: any */
bool has_part(model *self, int who, int part);
bool matches(model *self, int who, int query);
int holder_for(model *self, int who, int part, kith_from from); /* or NOBODY */
bool holds(model *self, pair about);
bool breaks_rule(model *self, int who, int part, bool adds);
void note_change(model *self, int who, int part, bool gained);
void inherit(model *self, int who);
void touch(model *self, int who);
void expect(model *self, kith_topic topic, pair about);
void gain(model *self, pair what);
void lose(model *self, pair what); /* with `other` NOBODY: all of that part */
void drop_pair(model *self, int index);

/* compare.c */
void compare(model *self);
int64_t number_in(int part, const void *value);

/* changes.c */
typedef union value {
    Score score;
    Anchor anchor;
    struct {
        Sound sound;
        int pitch;
    } voiced;
} value;
const void *make_value(model *self, pair *what, value *storage);
void change(model *self); /* one random operation of any kind */
void meddle(model *self); /* what a handler or a loop's body does: a few more of them */

/* An operation between the reference's change and the check of the world's answer. */
typedef struct attempt {
    facts *before; /* set if an allocation is to fail */
    int first_expected;
} attempt;
attempt begin_attempt(model *self);
void end_attempt(model *self, attempt *tried, kith_status status, kith_status expected);
void settle(model *self, int first_expected);

/* lives.c */
bool record_birth(void *component, const kith_setup *setup);
void spawn(model *self);
void despawn(model *self);
void despawn_all(model *self, const bool *chosen, kith_query *query_or_null);
void listen_to_everything(model *self);

/* notices.c */
void listen_to_notices(model *self);
void plan_loss(model *self, pair what); /* once for each source */
void plan_replacement(model *self, pair next);
void cancel_loss(model *self);
bool finish_loss(model *self); /* if one is planned; false if a rule forbids it by then */
void check_all_was_told(model *self);

/* loops.c */
void create_query(model *self, int query);
void hold_rows(model *self); /* until `loop_depth` is lowered again */
void loop(model *self);
void change_in_bulk(model *self);
void change_in_parallel(model *self);
void aim_query(model *self);

/* broker.c */
void subscribe(model *self);
void unsubscribe(model *self);
void toggle_broadcaster(model *self);
void broadcast(model *self);

#endif
