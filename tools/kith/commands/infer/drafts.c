#include "commands/infer/drafts.h"

#include "commands/infer/keys.h"
#include "edit/text/emit.h"
#include "output.h"
#include "registry/reflect/kind.h"

enum {
    NUMBERS = KITH_CLI_SAW_INTEGER | KITH_CLI_SAW_REAL,
    TEXTS = KITH_CLI_SAW_COLOR | KITH_CLI_SAW_ID | KITH_CLI_SAW_TEXT,
    SCALARS = NUMBERS | TEXTS | KITH_CLI_SAW_BOOL,
    FEW_KEYS = 8,  /* a mapping with no more is a struct */
    SPARSENESS = 4 /* so is one whose usual instance has at least this share of its keys */
};

typedef struct draft {
    const char *kind, *name;
    const kith_cli_shape *shape;
} draft;

typedef struct drafting {
    kith_cli_shapes *shapes;
    const kith_schemas *declared;
    kith_dictionary names;
    KITH_VECTOR(draft) list; /* grows by the structs that its fields need */
    kith_manner manner;
    kith_text *notes;
    const kith_cli_shape *keyed; /* a list in the field being drafted that needs a key */
} drafting;

static bool is_taken(const drafting *self, const char *name) {
    return kith_schemas_find(self->declared, name, strlen(name)) ||
           kith_dictionary_find(&self->names, name, strlen(name));
}

static void add_draft(drafting *self, const char *kind, const char *name,
                      const kith_cli_shape *shape) {
    const kith_allocator *allocator = self->shapes->arena.allocator;
    self->shapes->failed |= !name ||
                            !kith_dictionary_add(allocator, &self->names, name, strlen(name)) ||
                            !KITH_PUSH(allocator, &self->list, (draft){kind, name, shape});
}

/* Named after its holder and its field: LootDrops. */
static void add_struct(drafting *self, kith_text *type, const char *holder, const char *field,
                       const kith_cli_shape *shape) {
    kith_text name = {.allocator = type->allocator};
    kith_text_add(&name, holder);
    for (const char *at = field; *at; at++) {
        const bool raised = (at == field || at[-1] == '_') && *at >= 'a' && *at <= 'z';
        if (!strchr("_<>,", *at)) {
            kith_text_add_char(&name, (char)(raised ? *at - 'a' + 'A' : *at));
        }
    }
    const size_t length = name.length;
    for (size_t number = 2; !name.failed && is_taken(self, name.bytes); number++) {
        kith_text_truncate(&name, length);
        kith_text_format(&name, "%zu", number);
    }
    add_draft(self, "struct",
              name.failed ? NULL : kith_arena_string(&self->shapes->arena, name.bytes, name.length),
              shape);
    kith_text_add(type, kith_text_string(&name));
    kith_text_release(&name);
}

static const char *scalar_type(uint32_t saw) {
    const uint32_t sorts = saw & SCALARS;
    const bool too_wide = (saw & KITH_CLI_SAW_HUGE) && (saw & KITH_CLI_SAW_NEGATIVE);
    if (sorts == KITH_CLI_SAW_INTEGER && !too_wide) {
        return saw & KITH_CLI_SAW_HUGE ? "u64" : saw & KITH_CLI_SAW_LONG ? "i64" : "i32";
    }
    if (sorts && !(sorts & ~(uint32_t)NUMBERS)) {
        return saw & KITH_CLI_SAW_PRECISE ? "f64" : "f32";
    }
    return sorts == KITH_CLI_SAW_BOOL                           ? "bool"
           : sorts == KITH_CLI_SAW_COLOR                        ? "color"
           : sorts == KITH_CLI_SAW_ID                           ? "definition"
           : (sorts & TEXTS) && !(saw & KITH_CLI_SAW_JSON_WORD) ? "string"
                                                                : "any";
}

static bool is_single(const kith_cli_shape *shape) {
    return shape && (shape->saw & NUMBERS) &&
           !(shape->saw & ((SCALARS & ~NUMBERS) | KITH_CLI_SAW_LIST | KITH_CLI_SAW_MAPPING |
                           KITH_CLI_SAW_PRECISE));
}

/* Its parts if it is written as a vector: as {x, y}, or always as so many numbers, not all whole.
 */
static size_t vector_parts(const kith_cli_shape *shape) {
    const bool listed = shape->saw & KITH_CLI_SAW_LIST;
    size_t parts = listed ? shape->longest : 0;
    for (size_t i = 0; i < shape->fields.count; i++) {
        const size_t needed = kith_vector_position(shape->keys.keys.items[i].text) + 1;
        if (needed > 4 || !is_single(shape->fields.items[i])) {
            return 0;
        }
        parts = needed > parts ? needed : parts;
    }
    const bool fits =
        !listed || (shape->shortest == parts && is_single(shape->element) &&
                    (shape->fields.count || (shape->element->saw & KITH_CLI_SAW_REAL)));
    const bool plain = !(shape->saw & (SCALARS | KITH_CLI_SAW_SPLICE | KITH_CLI_SAW_NULL_PART));
    return fits && plain && parts >= 2 && parts <= 4 ? parts : 0;
}

/* Whether it is written now as a number, and now as two in order. */
static bool is_range(const kith_cli_shape *shape) {
    const uint32_t others = (SCALARS & ~NUMBERS) | KITH_CLI_SAW_MAPPING | KITH_CLI_SAW_SPLICE |
                            KITH_CLI_SAW_NULL_PART | KITH_CLI_SAW_DESCENT;
    return (shape->saw & NUMBERS) && !(shape->saw & others) && shape->shortest == 2 &&
           shape->longest == 2 && shape->element &&
           !(shape->element->saw & (others | KITH_CLI_SAW_LIST | KITH_CLI_SAW_HUGE)) &&
           !(shape->saw & KITH_CLI_SAW_HUGE);
}

/* The shape of its values if it is a map: its keys are no names, or many and mostly absent. */
static const kith_cli_shape *map_values(drafting *self, const kith_cli_shape *shape) {
    const size_t keys = shape->fields.count;
    const bool certain = !keys || (shape->saw & (KITH_CLI_SAW_FREE_KEY | KITH_CLI_SAW_SPLICE));
    const bool sparse = keys > FEW_KEYS && shape->entries * SPARSENESS < keys * shape->mappings;
    const kith_cli_shape *values =
        certain || sparse ? kith_cli_shape_of_entries(self->shapes, shape) : NULL;
    const uint32_t saw = values ? values->saw : 0;
    const int sorts = !!(saw & NUMBERS) + !!(saw & TEXTS) + !!(saw & KITH_CLI_SAW_BOOL) +
                      !!(saw & KITH_CLI_SAW_LIST) + !!(saw & KITH_CLI_SAW_MAPPING);
    return certain || sorts == 1 ? values : NULL;
}

static void add_type(drafting *self, kith_text *type, const char *holder, const char *field,
                     const kith_cli_shape *shape) {
    const uint32_t saw = shape ? shape->saw : 0;
    const uint32_t sorts = saw & (SCALARS | KITH_CLI_SAW_LIST | KITH_CLI_SAW_MAPPING);
    const kith_cli_shape *values = sorts == KITH_CLI_SAW_MAPPING ? map_values(self, shape) : NULL;
    if (!(sorts & (KITH_CLI_SAW_LIST | KITH_CLI_SAW_MAPPING))) {
        kith_text_add(type, scalar_type(saw));
    } else if (vector_parts(shape)) {
        kith_text_format(type, "vec%zu", vector_parts(shape));
    } else if (is_range(shape)) {
        kith_text_format(type, "range<%s>", scalar_type(saw | shape->element->saw));
    } else if (sorts == KITH_CLI_SAW_LIST || values) {
        const size_t drafts = self->list.count;
        kith_text_add(type, values ? "map<" : "list<");
        add_type(self, type, holder, field,
                 values                         ? values
                 : saw & KITH_CLI_SAW_NULL_PART ? NULL
                                                : shape->element);
        kith_text_add_char(type, '>');
        if (!values && (saw & KITH_CLI_SAW_KEYING) && self->list.count > drafts) {
            self->keyed = shape;
        }
    } else if (sorts == KITH_CLI_SAW_MAPPING) {
        add_struct(self, type, holder, field, shape);
    } else {
        kith_text_add(type, "any");
    }
}

static void add_text(const drafting *self, kith_text *out, const char *text) {
    kith_spell_value(out, &self->manner, &(kith_written){.kind = KITH_NODE_STRING, .text = text},
                     false, 0);
}

static void add_entry(const drafting *self, kith_text *out, const char *before, const char *key,
                      const char *value) {
    kith_text_add(out, before);
    add_text(self, out, key);
    kith_text_add(out, ": ");
    add_text(self, out, value);
}

static void write_field(drafting *self, kith_text *out, const char *holder, const char *field,
                        const kith_cli_shape *shape) {
    const bool json = self->manner.json;
    kith_text type = {.allocator = self->shapes->arena.allocator};
    self->keyed = NULL;
    add_type(self, &type, holder, field, shape);
    const char *key = self->keyed == shape ? kith_cli_key_of(self->shapes, shape) : NULL;
    if (key) {
        add_text(self, out, field);
        add_entry(self, out, json ? ": {" : ":\n      ", "type", kith_text_string(&type));
        add_entry(self, out, json ? ", " : "\n      ", "key", key);
        kith_text_add(out, json ? "}" : "");
    } else {
        add_entry(self, out, "", field, kith_text_string(&type));
    }
    if (self->keyed && !key) {
        kith_cli_print(self->notes,
                       "kith: note: %s.%s needs a 'key' for its $remove or $merge, and the data "
                       "does not show which field that is\n",
                       holder, field);
    }
    out->failed |= type.failed;
    kith_text_release(&type);
}

static void write_draft(drafting *self, kith_text *out, draft type, bool first) {
    const bool json = self->manner.json;
    const size_t count = type.shape->fields.count;
    add_entry(self, out, !json ? "- " : first ? "\n  {" : ",\n  {", type.kind, type.name);
    kith_text_add(out, !count ? "" : json ? ", \"fields\": {" : "\n  fields:");
    for (size_t i = 0; i < count; i++) {
        kith_text_add(out, json && i ? ",\n    " : "\n    ");
        write_field(self, out, type.name, type.shape->keys.keys.items[i].text,
                    type.shape->fields.items[i]);
    }
    kith_text_add(out, !json ? "\n" : count ? "\n  }}" : "}");
}

static void add_drafts(drafting *self, const char *kind, const kith_cli_shape *types) {
    for (size_t i = 0; i < types->fields.count; i++) {
        const char *name = types->keys.keys.items[i].text;
        if (!is_taken(self, name)) {
            add_draft(self, kind, name, types->fields.items[i]);
        }
    }
}

size_t kith_cli_draft_schemas(kith_text *out, kith_text *notes, kith_cli_shapes *shapes,
                              const kith_schemas *declared, kith_syntax syntax) {
    drafting self = {.shapes = shapes,
                     .declared = declared,
                     .manner = {.json = syntax == KITH_SYNTAX_JSON},
                     .notes = notes};
    add_drafts(&self, "component", &shapes->components);
    add_drafts(&self, "relation", &shapes->relations);
    add_drafts(&self, "record", &shapes->records);
    kith_text_add(out, self.manner.json ? "[" : "");
    for (size_t i = 0; i < self.list.count && !shapes->failed; i++) {
        write_draft(&self, out, self.list.items[i], i == 0);
    }
    const size_t count = self.list.count;
    kith_text_add(out, !self.manner.json ? "" : count ? "\n]\n" : "]\n");
    out->failed |= shapes->failed || notes->failed;
    kith_dictionary_release(shapes->arena.allocator, &self.names);
    KITH_VECTOR_RELEASE(shapes->arena.allocator, &self.list);
    return count;
}
