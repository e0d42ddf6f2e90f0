/* Whether a subscriber that hears one message costs the same after ten times as many others, all
 * within one handler. */
#include "contenders/scene.h"

typedef struct exchange {
    kith_topic begin, answer;
    kith_subscription listener;
    size_t questions, answers;
} exchange;

static void hear_and_leave(kith_world *world, const kith_message *message, void *context) {
    exchange *self = context;
    self->answers += kith_topic_equal(message->topic, self->answer);
    kith_unsubscribe(world, self->listener);
}

static void ask_all(kith_world *world, const kith_message *message, void *context) {
    exchange *self = context;
    const kith_subscriber listener = {
        .topic = self->answer, .handler = hear_and_leave, .context = self};
    for (size_t i = 0; i < self->questions; i++) {
        self->listener = kith_subscribe(world, &listener);
        kith_broadcast(world, self->answer, message->entity, message->component, NULL, 0);
    }
}

static void subscribe(void *opaque) {
    bench_scene *scene = opaque;
    exchange *self = scene->memory = bench_allocate(1, sizeof *self);
    self->begin = kith_topic_register(scene->world, "Begin", 0);
    self->answer = kith_topic_register(scene->world, "Answer", 0);
    self->questions = scene->size;
    kith_subscribe(scene->world,
                   &(kith_subscriber){.topic = self->begin, .handler = ask_all, .context = self});
}

static uint64_t begin(void *opaque) {
    const bench_scene *scene = opaque;
    const exchange *self = scene->memory;
    kith_broadcast(scene->world, self->begin, (kith_entity){0}, (kith_component){0}, NULL, 0);
    return self->questions - self->answers;
}

/* clang-format off */
const bench_row bench_messages_rows[] = {
    {"grow-one-shot", "Growth: more one-shot subscribers in a handler", .per = "subscriber",
     BENCH_SCENE_GROWTH("subscribers", 10000, subscribe, begin, bench_scene_faults)},
    {0}};
/* clang-format on */
