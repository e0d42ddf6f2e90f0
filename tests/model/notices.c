/* Changed, Reparented and Removing, whose handlers change the world too. */
#include "model/model.h"

void plan_loss(model *self, pair what) {
    loss *plan = &self->losses[self->depth];
    if (!plan->planned) {
        *plan = (loss){.planned = true, .what = what, .holds_rows = what.part < PLAIN_COUNT};
        if (plan->holds_rows) {
            hold_rows(self);
        }
    }
    plan->sources[what.source] = true;
}

void plan_replacement(model *self, pair next) {
    plan_loss(self, (pair){next.source, next.part, NOBODY, 0});
    self->losses[self->depth].replaced = true;
    self->losses[self->depth].next = next;
}

void cancel_loss(model *self) {
    loss *plan = &self->losses[self->depth];
    self->loop_depth -= plan->planned && plan->holds_rows;
    plan->planned = false;
}

static void lose_after_warning(model *self, pair what) {
    twin *loser = twin_at(self, what.source);
    assert_true(!self->warns || loser->warned >> what.part & 1);
    loser->warned &= ~((uint32_t)(self->warning_depth == 0) << what.part);
    lose(self, what);
}

bool finish_loss(model *self) {
    const loss *plan = &self->losses[self->depth];
    if (!plan->planned) {
        return true;
    }
    cancel_loss(self);
    for (int who = 0; who < self->now.twin_count; who++) {
        if (plan->sources[who] && breaks_rule(self, who, plan->what.part, false)) {
            return false;
        }
    }
    pair what = plan->what;
    for (what.source = 0; what.source < self->now.twin_count; what.source++) {
        if (plan->sources[what.source] && is_alive(self, what.source) && holds(self, what)) {
            lose_after_warning(self, what);
        }
    }
    if (plan->replaced && is_alive(self, plan->next.source) && is_alive(self, plan->next.other)) {
        gain(self, plan->next);
    }
    return true;
}

/* What a message is about, after a check that its value is the live one. */
static pair subject_of(model *self, const kith_message *message) {
    kith_world *world = self->game.world;
    pair about = {find_twin(self, message->entity), 0, NOBODY, 0};
    while (!kith_component_equal(self->components[about.part], message->component)) {
        assert_true(++about.part < PART_COUNT);
    }
    if (message->object) {
        about.other = (int)((const char *)message->object - self->objects);
    } else if (message->target.bits) {
        about.other = find_twin(self, message->target);
        assert_ptr_equal(message->value, kith_relation_data(world, message->entity,
                                                            message->component, message->target));
    } else {
        assert_ptr_equal(message->value, kith_try_get(world, message->entity, message->component));
    }
    return about;
}

/* A quiet reference has despawned ahead of the world, so then this only looks. */
static void hear_removing(kith_world *world, const kith_message *message, void *context) {
    model *self = context;
    const pair about = subject_of(self, message);
    assert_true(kith_has(world, message->entity, message->component));
    twin_at(self, about.source)->warned |= 1U << about.part;
    if (!self->quiet) {
        assert_true(holds(self, about));
        self->warning_depth++;
        meddle(self);
        self->warning_depth--;
    }
}

static void hear_changed(kith_world *world, const kith_message *message, void *context) {
    (void)world;
    model *self = context;
    const pair about = subject_of(self, message);
    twin *known = twin_at(self, about.source);
    assert_true(holds(self, about) && known->tellable >> about.part & 1);
    known->untold &= ~(1U << about.part);
    if (roll(self, 3) == 0) { /* there are many of these */
        meddle(self);
    }
}

static void hear_reparented(kith_world *world, const kith_message *message, void *context) {
    (void)world;
    model *self = context;
    twin *known = twin_at(self, find_twin(self, message->entity));
    assert_true(known->moving);
    known->moving = false;
    assert_entity(message->parent, handle_of(self, known->parent));
    if (known->former_parent == NOBODY || is_alive(self, known->former_parent)) {
        assert_entity(message->former_parent, handle_of(self, known->former_parent));
    }
    meddle(self);
}

void check_all_was_told(model *self) {
    for (int who = 0; !self->quiet && who < self->now.twin_count; who++) {
        twin *known = twin_at(self, who);
        for (int part = 0; part < PART_COUNT; part++) {
            assert_false(known->untold >> part & 1 && has_part(self, who, part));
        }
        /* One that leaves a parent in the middle of its despawn may have left it already. */
        assert_false(known->moving && is_alive(self, who) &&
                     (known->former_parent == NOBODY || is_alive(self, known->former_parent)));
        known->tellable = known->untold = 0;
        known->moving = false;
    }
}

static void listen_to(model *self, kith_topic topic, kith_handler handler) {
    const kith_subscriber subscriber = {.topic = topic, .handler = handler, .context = self};
    assert_true(kith_subscribe(self->game.world, &subscriber).bits);
}

void listen_to_notices(model *self) {
    if (self->warns) {
        listen_to(self, KITH_TOPIC_REMOVING, hear_removing);
    }
    if (!self->quiet) {
        listen_to(self, KITH_TOPIC_CHANGED, hear_changed);
        listen_to(self, KITH_TOPIC_REPARENTED, hear_reparented);
    }
}
