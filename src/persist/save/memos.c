#include "persist/save/memos.h"

#include "persist/save/choose.h"
#include "persist/save/plans.h"
#include "world/graph/pairs.h"

/* NULL if the memo is of a field that is not saved. Else the output for the rest of its entry. */
static kith_output *write_field(kith_saver *saver, kith_section_id section, uint32_t position,
                                const kith_memo *memo) {
    const kith_component_type *type = kith_type_at_index(saver->world, memo->component);
    const kith_component_plan *plan = kith_save_component(saver, type);
    for (size_t i = 0; plan && i < plan->whole.field_count; i++) {
        if ((uint64_t)(plan->whole.fields[i].member - type->info.members) == memo->detail) {
            kith_output *out = kith_encode_attribute(&saver->encoder, section, position);
            kith_put_varint(out, plan->number - 1);
            kith_put_varint(out, i);
            return out;
        }
    }
    return NULL;
}

static void write_draw(kith_saver *saver, uint32_t position, const kith_memo *memo) {
    kith_output *out = write_field(saver, KITH_SECTION_DRAWS, position, memo);
    if (out) {
        kith_put_word(out, memo->value, sizeof memo->value);
    }
}

/* Unless play has changed its mind since. */
static void write_pair_change(kith_saver *saver, uint32_t position, const kith_memo *memo) {
    const kith_world *world = saver->world;
    const kith_entity other = {memo->detail};
    const uint32_t target = kith_saved_position(saver, other);
    const kith_component_type *type = kith_type_at_index(world, memo->component);
    if (target == KITH_NOBODY || kith_saved_kind_of(type) != KITH_SAVED_RELATION) {
        return;
    }
    const bool exists = kith_pair_to(world, saver->chosen.items[position], type->handle,
                                     kith_node_of(world, other)) != 0;
    const kith_component_plan *plan =
        exists == (memo->value == KITH_GAME_ADDED) ? kith_save_component(saver, type) : NULL;
    if (plan) {
        kith_output *out = kith_encode_attribute(&saver->encoder, KITH_SECTION_MARKS, position);
        kith_put_varint(out, plan->number - 1);
        kith_put_varint(out, target);
        kith_put_varint(out, memo->value == KITH_GAME_ADDED);
    }
}

void kith_save_memos(kith_saver *saver, uint32_t position) {
    const kith_world *world = saver->world;
    kith_encoder *encoder = &saver->encoder;
    for (uint32_t number = kith_memo_first(world, saver->chosen.items[position]); number;
         number = kith_memo_at(world, number)->chain.next) {
        const kith_memo *memo = kith_memo_at(world, number);
        switch ((kith_memo_sort)memo->sort) {
        case KITH_MEMO_DRAW:
            write_draw(saver, position, memo);
            break;
        case KITH_MEMO_MARK:
            write_field(saver, KITH_SECTION_MARKS, position, memo);
            break;
        case KITH_MEMO_PAIR:
            write_pair_change(saver, position, memo);
            break;
        case KITH_MEMO_CHILD:
            kith_encode_string(encoder, kith_encode_attribute(encoder, KITH_SECTION_LOST, position),
                               kith_memo_address(memo->detail));
            break;
        case KITH_MEMO_MODES:
        case KITH_MEMO_COMPONENT:
        case KITH_MEMO_DERIVATION:
            break;
        }
    }
}
