/* The game's own topic: subscribers, broadcasters and who hears what. */
#include "model/model.h"

/* Those who should hear one message, in order. Its address is the payload. */
typedef struct delivery {
    listener *audience[MOST_LISTENERS];
    int count, next;
} delivery;

/* A subscription lasts until its entity has been cleaned up, at a moment that no message marks. */
static bool may_have_ended(model *self, const listener *member) {
    return member->ended || (member->who != NOBODY && !is_alive(self, member->who));
}

static void hear(kith_world *world, const kith_message *message, void *context) {
    (void)world;
    const listener *member = context;
    delivery *round = *(delivery *const *)message->payload;
    assert_false(member->ended ||
                 (member->who != NOBODY && twin_at(member->owner, member->who)->phase == GONE));
    while (round->next < round->count && round->audience[round->next] != member) {
        assert_true(may_have_ended(member->owner, round->audience[round->next++]));
    }
    assert_true(round->next++ < round->count);
    meddle(member->owner);
}

void subscribe(model *self) {
    if (self->listener_count == MOST_LISTENERS) {
        return;
    }
    listener *member = &self->listeners[self->listener_count];
    *member = (listener){.owner = self,
                         .who = roll(self, 3) ? pick_twin(self) : NOBODY,
                         .part = roll(self, 3) ? NOBODY : roll(self, 2)};
    attempt tried = begin_attempt(self);
    member->subscription = kith_subscribe(
        self->game.world,
        &(kith_subscriber){self->shout, hear, member, handle_of(self, member->who),
                           member->part == NOBODY ? NO_COMPONENT : self->components[member->part]});
    self->listener_count += member->subscription.bits != 0;
    end_attempt(self, &tried, stage_status(&self->game, member->subscription.bits),
                may_have_ended(self, member) ? KITH_ERROR_DEAD : KITH_OK);
}

void unsubscribe(model *self) {
    if (self->listener_count > 0) {
        listener *member = &self->listeners[roll(self, self->listener_count)];
        member->ended = true;
        assert_ok(kith_unsubscribe(self->game.world, member->subscription));
    }
}

void toggle_broadcaster(model *self) {
    const int who = pick_twin(self);
    const int part = roll(self, 2);
    if (has_part(self, who, part)) {
        attempt tried = begin_attempt(self);
        const bool registers = roll(self, 4);
        twin_at(self, who)->broadcasts[part] = registers;
        end_attempt(self, &tried,
                    (registers ? kith_register_broadcaster : kith_unregister_broadcaster)(
                        self->game.world, handle_of(self, who), self->components[part]),
                    KITH_OK);
    }
}

static void gather(model *self, delivery *round, int who, int part) {
    for (int i = 0; i < self->listener_count; i++) {
        listener *member = &self->listeners[i];
        if (!member->ended && member->who == who &&
            (member->part == NOBODY || member->part == part)) {
            round->audience[round->count++] = member;
        }
    }
}

void broadcast(model *self) {
    const int who = roll(self, 5) ? pick_twin(self) : NOBODY;
    const int part = who != NOBODY && roll(self, 2) ? roll(self, 2) : NOBODY;
    kith_status expected =
        part == NOBODY || twin_at(self, who)->broadcasts[part] ? KITH_OK : KITH_ERROR_ABSENT;
    expected = who == NOBODY || is_alive(self, who) ? expected : KITH_ERROR_DEAD;
    delivery round = {.count = 0};
    if (expected == KITH_OK) {
        if (who != NOBODY) {
            gather(self, &round, who, part);
        }
        gather(self, &round, NOBODY, part);
    }
    const void *payload = &round;
    attempt tried = begin_attempt(self);
    end_attempt(self, &tried,
                kith_broadcast(self->game.world, self->shout, handle_of(self, who),
                               part == NOBODY ? NO_COMPONENT : self->components[part], &payload,
                               sizeof payload),
                expected);
    while (round.next < round.count) {
        assert_true(may_have_ended(self, round.audience[round.next++]));
    }
}
