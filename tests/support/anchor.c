#include "support/anchor.h"

int64_t anchor_number(const Anchor *anchor) {
    assert_non_null(anchor);
    assert_ptr_equal(anchor->here, &anchor->number);
    return anchor->number;
}

Anchor *anchor_make(stage *game, Anchor *room, int64_t number) {
    *room = (Anchor){&room->number, number, {0}};
    game->voices++;
    return room;
}

void anchor_end(stage *game, Anchor *anchor) {
    (void)anchor_number(anchor);
    anchor->here = NULL;
    game->voices--;
}

static bool construct(void *component, const kith_setup *setup) {
    return anchor_make(setup->context, component, 0) != NULL;
}

/* Writes all of it, as a copy constructor does. */
static bool copy(void *to, const void *from, const kith_setup *setup) {
    anchor_make(setup->context, to, anchor_number(from))->items = ((const Anchor *)from)->items;
    return true;
}

static void move(void *to, void *from, void *context) {
    (void)context;
    Anchor *target = to;
    Anchor *source = from;
    assert_true(to != from);
    *target = (Anchor){&target->number, anchor_number(source), source->items};
    source->here = NULL;
}

static void destroy(void *component, kith_entity entity, void *context) {
    (void)entity;
    anchor_end(context, component);
}

kith_component anchor_bind(stage *game, const char *name, kith_component_kind kind, bool copyable) {
    const kith_field fields[] = {KITH_STATE_AS(Anchor, items, "owned list<i32>"),
                                 KITH_STATE(Anchor, number)};
    const bool sparse = kind == KITH_COMPONENT_DATA && game->sparse_bits >> 2 & 1;
    kith_binding binding = {KITH_STRUCT(Anchor),
                            KITH_FIELDS(fields),
                            .kind = kind,
                            .construct = construct,
                            .copy = copyable ? copy : NULL,
                            .destroy = destroy,
                            .move = move,
                            .context = game,
                            .storage = sparse ? KITH_STORAGE_SPARSE : KITH_STORAGE_ARCHETYPE};
    binding.name = name;
    const kith_component component = kith_bind(game->registry, &binding);
    assert_true(component.index);
    return component;
}
