#include "loader/merge/arithmetic.h"

#include "loader/internal.h"

#include <float.h>
#include <math.h>

/* With more noise than this, a result near a half may as well be a true fraction. */
static const double most_noise_at_half = 1e-6;

/* How far storing a typed number may have moved it. */
static double noise_of(kith_kind kind, kith_wide_number number) {
    const double epsilon = kind == KITH_KIND_F32 ? (double)FLT_EPSILON : DBL_EPSILON;
    return number.whole ? 0 : epsilon / 2 * fabs(number.real);
}

static kith_estimate estimate_before(kith_kind kind, const void *data,
                                     const kith_value_state *state) {
    if (state && state->estimate) {
        return *state->estimate;
    }
    const kith_wide_number value =
        state && state->out_of_range ? *state->out_of_range : kith_wide_load(kind, data);
    return (kith_estimate){value, noise_of(kind, value)};
}

/* One operator's work. */
typedef struct step {
    kith_estimate result;
    double half; /* what the numbers as typed give, if noise rounded it the other way; else 0 */
} step;

static step scale(kith_kind kind, kith_estimate before, const kith_operands *by) {
    const double product = before.value.real * by->factor.real;
    const double real = product + by->addend.real;
    const bool exact = before.value.whole && by->factor.whole && by->addend.whole;
    const double noise = exact ? 0 : 2 * DBL_EPSILON * (fabs(product) + fabs(by->addend.real));
    step out = {.result.value = kith_wide_scale(kind, before.value, by->factor, by->addend)};
    if (!kith_kind_is_integer(kind)) {
        out.result.noise =
            before.noise * fabs(by->factor.real) + noise + fabs(out.result.value.real - real);
        return out;
    }
    const double half = floor(real) + 0.5;
    if (!exact && noise < most_noise_at_half && fabs(real - half) <= noise &&
        round(half) != out.result.value.real) {
        out.half = half;
    }
    return out;
}

static bool store_in_range(kith_field_context where, kith_wide_number number, void *data) {
    return kith_wide_store(where.type->kind, number, data) &&
           kith_number_in_bounds(where.type->kind, data, where.field);
}

/* Stores the bound that the result misses only by noise, if there is one. */
static bool store_near_bound(kith_field_context where, step done, void *data) {
    uint64_t stored = 0;
    const kith_kind kind = where.type->kind;
    if (done.half != 0 && store_in_range(where, kith_wide_of_real(round(done.half)), &stored)) {
        memcpy(data, &stored, where.type->size);
        return true;
    }
    if (!where.field || kith_kind_is_integer(kind) || !isfinite(done.result.noise)) {
        return false;
    }
    const void *const bounds[] = {where.field->min.data, where.field->max.data};
    for (size_t i = 0; i < KITH_COUNT(bounds); i++) {
        if (!bounds[i]) {
            continue;
        }
        const kith_wide_number bound = kith_wide_load(kind, bounds[i]);
        const double excess = (done.result.value.real - bound.real) * (i ? 1 : -1);
        if (excess > 0 && excess <= done.result.noise + noise_of(kind, bound)) {
            memcpy(data, bounds[i], where.type->size);
            return true;
        }
    }
    return false;
}

static void note_half(kith_applying *applying, const kith_edit *edit, step done) {
    kith_remark *remark =
        kith_add_remark(applying, KITH_REMARK_TIPPED_HALF, edit->operands->spot, NULL);
    if (remark) {
        remark->half = done.half;
        remark->result = done.result.value.real;
    }
}

static const kith_value_state *calculate(kith_applying *applying, const kith_edit *edit,
                                         kith_field_context where, void *data,
                                         const kith_value_state *state) {
    kith_project *project = applying->project;
    const kith_operands *by = edit->operands;
    const kith_estimate before = estimate_before(where.type->kind, data, state);
    const bool unset = before.value.real == 0 && !(state && state->deliberate);
    if (unset && by->factor.real != 1) {
        (void)kith_add_remark(applying, KITH_REMARK_UNSET_ZERO, by->spot,
                              where.key ? where.key : kith_field_context_name(where));
    }
    const step done = scale(where.type->kind, before, by);
    const bool in_range = store_in_range(where, done.result.value, data);
    const bool at_bound = !in_range && store_near_bound(where, done, data);
    if (done.half != 0 && !at_bound) {
        note_half(applying, edit, done);
    }
    kith_value_state after = {.deliberate = done.result.value.real == 0 && !unset};
    const bool bounded = where.field && (where.field->min.data || where.field->max.data);
    if (!in_range || (bounded && done.result.noise > 0)) {
        after.estimate =
            kith_project_copy(project, applying->arena, &done.result, sizeof done.result);
    }
    if (!in_range && !at_bound && after.estimate) {
        after.out_of_range = &after.estimate->value;
        after.site = (kith_site){applying->item, edit->spot};
    }
    return kith_state_keep(project, applying->arena, after, 0);
}

/* A negative factor swaps the ends, so that the low one stays the lower. */
static const kith_value_state *calculate_range(kith_applying *applying, const kith_edit *edit,
                                               kith_field_context where, char *data,
                                               const kith_value_state *state) {
    const kith_type *number = where.type->element;
    const kith_field_context end = {number, NULL, where.field, NULL, where.key};
    const bool all_zero = kith_wide_load(number->kind, data).real == 0 &&
                          kith_wide_load(number->kind, data + number->size).real == 0;
    const size_t swap = edit->operands->factor.real < 0;
    uint64_t ends[2] = {0};
    const kith_value_state *states[2];
    for (size_t i = 0; i < 2; i++) {
        const kith_value_state *part = kith_state_part(state, i);
        kith_value_state before = part ? *part : (kith_value_state){0};
        before.deliberate |= !all_zero;
        memcpy(&ends[i ^ swap], data + i * number->size, number->size);
        states[i ^ swap] = calculate(applying, edit, end, &ends[i ^ swap], &before);
    }
    memcpy(data, &ends[0], number->size);
    memcpy(data + number->size, &ends[1], number->size);
    return kith_state_keep(applying->project, applying->arena, (kith_value_state){.parts = states},
                           2);
}

const kith_value_state *kith_calculate(kith_applying *applying, const kith_edit *edit,
                                       kith_field_context where, void *data,
                                       const kith_value_state *state) {
    return where.type->kind == KITH_KIND_RANGE ? calculate_range(applying, edit, where, data, state)
                                               : calculate(applying, edit, where, data, state);
}
