#include "loader/schema/links.h"

#include "loader/read/errors.h"
#include "loader/read/occurrences.h"
#include "registry/instance_fields.h"

/* NULL if there is none, or its type is unknown. */
static const kith_type_field *find_field(kith_reading *reading, const kith_type *type,
                                         const kith_node *name) {
    const kith_declaration *holder = kith_declaration_of(type);
    const kith_type_field *field = kith_type_field_named(type, name->text, name->length);
    kith_note_name(reading, (kith_name_use){KITH_NAME_FIELD, KITH_NAME_USES, type->name}, name);
    if (!field && !holder->partial) {
        kith_read_error(reading, "unknown-field", name, "%s has no field '%s'", type->name,
                        name->text);
        kith_hint_field_or_case(reading, type, name->text);
    }
    return field && !kith_field_lacks_type(holder, (size_t)(field - type->fields)) ? field : NULL;
}

static bool can_be_key(kith_kind kind) {
    return kind == KITH_KIND_BOOL ||
           kith_kind_is(kind, KITH_TRAIT_INTEGER | KITH_TRAIT_TEXT | KITH_TRAIT_KEY);
}

static void link_key(kith_reading *reading, kith_type_field *list, const kith_node *name) {
    const kith_type_field *key = find_field(reading, list->type->element, name);
    if (key && can_be_key(key->type->kind)) {
        list->key = name->text;
    } else if (key) {
        kith_read_error(reading, "wrong-type", name, "'%s' is of type %s, so it cannot be a key",
                        key->name, key->type->name);
        kith_report_hint(
            reading->diagnostics,
            "a key is text, a whole number, a bool, an enum, a record or a definition");
    }
}

static void link_source(kith_reading *reading, const kith_type *type, kith_type_field *field,
                        const kith_node *name) {
    const kith_type_field *source = find_field(reading, type, name);
    if (source && kith_field_can_start_from(field, source)) {
        field->from = name->text;
        field->state = false;
        reading->project->schemas.has_from_fields = true;
    } else if (source) {
        kith_read_error(reading, "wrong-type", name,
                        "'%s' is of type %s, so it cannot start from '%s', which is %s",
                        field->name, field->type->name, source->name, source->type->name);
        kith_report_hint(reading->diagnostics, "name a field of the same type, or a range of it");
    }
}

static bool leads_to_itself(const kith_type *type, const kith_type_field *field) {
    const kith_type_field *at = field;
    for (size_t steps = 0; at->from && steps < KITH_MAX_DEPTH; steps++) {
        at = kith_type_find_field(type, at->from);
        if (at == field) {
            return true;
        }
    }
    return false;
}

static void cut(kith_type_field *field) {
    field->from = NULL;
    field->state = true;
}

/* A field starts as its origin, so data must keep that within the field's own bounds. */
static void pass_bounds(kith_declaration *owner, const kith_type_field *field) {
    kith_type_field *origin =
        &owner->fields[kith_field_origin(&owner->type, field) - owner->fields];
    const kith_value min = field->min;
    const kith_value max = field->max;
    if (min.data &&
        kith_number_in_bounds(min.type->kind, min.data, &(kith_type_field){.min = origin->min})) {
        origin->min = min;
    }
    if (max.data &&
        kith_number_in_bounds(max.type->kind, max.data, &(kith_type_field){.max = origin->max})) {
        origin->max = max;
    }
}

static void check_chains(kith_reading *reading, kith_declaration *owner) {
    const kith_type *type = &owner->type;
    for (size_t i = 0; i < type->field_count; i++) {
        if (leads_to_itself(type, &owner->fields[i])) {
            kith_read_error(reading, "cycle", owner->sources[i].from,
                            "'%s' starts from itself, by way of '%s'", owner->fields[i].name,
                            owner->fields[i].from);
            kith_report_hint(reading->diagnostics, "one of them must be set by data");
            cut(&owner->fields[i]);
        }
    }
    bool reported = false;
    for (size_t i = 0; i < type->field_count; i++) {
        if (!owner->fields[i].from || kith_from_chain_ends(type, &owner->fields[i])) {
            continue;
        }
        if (!reported) {
            kith_read_error(reading, "limit", owner->sources[i].from,
                            "a chain of 'from' may have at most %d steps", KITH_MAX_DEPTH);
        }
        reported = true;
        cut(&owner->fields[i]);
    }
}

void kith_link_fields(kith_reading *reading, kith_declaration *owner) {
    for (size_t i = 0; i < owner->type.field_count; i++) {
        kith_type_field *field = &owner->fields[i];
        if (owner->sources[i].key) {
            link_key(reading, field, owner->sources[i].key);
            reading->project->schemas.lost_key |= !field->key;
        }
        if (owner->sources[i].from && !kith_field_lacks_type(owner, i)) {
            link_source(reading, &owner->type, field, owner->sources[i].from);
        }
    }
    if (reading->project->schemas.has_from_fields) {
        check_chains(reading, owner);
        for (size_t i = 0; i < owner->type.field_count; i++) {
            pass_bounds(owner, &owner->fields[i]);
        }
    }
}
