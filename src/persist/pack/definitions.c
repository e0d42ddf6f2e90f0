#include "persist/pack/definitions.h"

#include "base/dictionary.h"
#include "base/text/utf8.h"
#include "persist/pack/entries.h"
#include "persist/pack/links.h"
#include "persist/pack/modes.h"
#include "persist/pack/types.h"
#include "registry/store.h"

typedef struct definition_reader {
    kith_pack_reader *pack;
    kith_decoder *decoder;
    kith_input *in;
    uint32_t *built;  /* by type: the number of the runtime component that it builds */
    size_t *last_use; /* by that number: the last definition to have it */
    size_t serial;    /* of the definition being read */
    size_t resolved;
    bool abstract;
    const kith_type *record_type; /* while a record is read */
    /* Stacks, since children are read before their parent is complete. */
    KITH_VECTOR(kith_static_id) ids;
    KITH_VECTOR(kith_component_static_data) components;
    KITH_VECTOR(kith_relation_static_data) relations;
    KITH_VECTOR(const kith_entity_static_data *) children;
} definition_reader;

/* Numbers the types so that two which build the same component share a number. */
static void number_components(definition_reader *reader) {
    const size_t count = reader->pack->declared_count + 2;
    kith_dictionary names = {0};
    reader->built = kith_decoder_allocate(reader->decoder, count, sizeof *reader->built);
    reader->last_use = kith_decoder_allocate(reader->decoder, count + 1, sizeof *reader->last_use);
    for (size_t i = 0; i < count && kith_input_ok(reader->in); i++) {
        const kith_type *type = kith_pack_entry_type(reader->pack, i);
        const char *name = type->provides ? type->provides : type->name;
        reader->built[i] =
            kith_dictionary_add(reader->decoder->allocator, &names, name, strlen(name));
        kith_input_allocated(reader->in, reader->built[i] != 0);
    }
    kith_dictionary_release(reader->decoder->allocator, &names);
}

static size_t read_ids(definition_reader *reader) {
    const size_t count =
        kith_get_below(reader->in, KITH_MAX_ANCESTORS + 1, "a definition has too many ancestors");
    kith_input_allocated(reader->in, KITH_RESERVE(reader->decoder->allocator, &reader->ids, count));
    for (size_t i = 0; i < count && kith_input_ok(reader->in); i++) {
        const kith_static_id id =
            kith_pack_id(reader->pack, reader->record_type, kith_decode_string(reader->decoder));
        if (id.index) {
            reader->pack->ids.items[id.index].extended = true;
            reader->ids.items[reader->ids.count++] = id;
        }
    }
    return count;
}

static size_t read_components(definition_reader *reader) {
    const size_t count =
        kith_get_below(reader->in, KITH_MAX_COMPONENTS + 1, "an entity has too many components");
    kith_input_allocated(reader->in,
                         KITH_RESERVE(reader->decoder->allocator, &reader->components, count));
    for (size_t i = 0; i < count && kith_input_ok(reader->in); i++) {
        const kith_packed_entry *entry =
            kith_pack_read_entry(reader->pack, KITH_KIND_COMPONENT,
                                 &reader->components.items[reader->components.count++]);
        if (entry) {
            size_t *last_use = &reader->last_use[reader->built[entry->type]];
            kith_input_require(reader->in, *last_use != reader->serial,
                               "a definition has a component twice");
            *last_use = reader->serial;
        }
    }
    return count;
}

static bool comes_before(const kith_relation_static_data *left,
                         const kith_relation_static_data *right) {
    return left->fields.type == right->fields.type
               ? strcmp(left->target, right->target) < 0
               : strcmp(left->fields.type->name, right->fields.type->name) < 0;
}

static size_t read_relations(definition_reader *reader) {
    const size_t count = kith_get_count(reader->in, 2);
    for (size_t i = 0; i < count && kith_input_ok(reader->in); i++) {
        kith_relation_static_data relation;
        kith_pack_read_entry(reader->pack, KITH_KIND_RELATION, &relation.fields);
        kith_file_string *target = kith_decode_string(reader->decoder);
        relation.target = kith_decoder_intern(reader->decoder, target);
        if (kith_pack_require_path(reader->decoder, target) &&
            kith_input_require(
                reader->in,
                i == 0 ||
                    comes_before(&reader->relations.items[reader->relations.count - 1], &relation),
                "a definition's relations are not sorted")) {
            kith_input_allocated(
                reader->in, KITH_PUSH(reader->decoder->allocator, &reader->relations, relation));
        }
    }
    return count;
}

/* A name, or the whole id of a child. */
static bool is_id(const char *text) {
    size_t length = strcspn(text, "/");
    bool valid = !kith_name_problem(text, length);
    while (valid && text[length]) {
        text += length + 1;
        length = strcspn(text, "/");
        valid = !kith_child_name_problem(text, length);
    }
    return valid;
}

static kith_names read_former_ids(kith_decoder *decoder) {
    const size_t count = kith_get_count(&decoder->in, 1);
    const char **items = count ? kith_decoder_allocate(decoder, count, sizeof *items) : NULL;
    for (size_t i = 0; items && i < count; i++) {
        items[i] = kith_decode_text(decoder);
        kith_input_require(&decoder->in, is_id(items[i]), "a name is not valid");
    }
    return (kith_names){items, items ? count : 0};
}

/* A child's id is its parent's, a slash and a name. */
static bool name_fits(definition_reader *reader, kith_file_string *name,
                      const kith_file_string *parent) {
    if (!parent) {
        return kith_decoder_require_name(reader->decoder, name);
    }
    const size_t start = (size_t)parent->length + 1;
    return kith_input_require(
        reader->in,
        name->length > start && memcmp(name->text, parent->text, parent->length) == 0 &&
            name->text[parent->length] == '/' &&
            !kith_child_name_problem(name->text + start, name->length - start),
        "a child's id does not continue its parent's");
}

static const kith_entity_static_data *read_definition(definition_reader *reader,
                                                      const kith_file_string *parent, size_t depth);

/* The recursion below is bounded by `depth`. */

static size_t read_children(definition_reader *reader, const kith_file_string *parent,
                            size_t depth) {
    const size_t count = kith_get_count(reader->in, 8);
    size_t tree_size = 1;
    kith_input_require(reader->in, count == 0 || depth < KITH_MAX_DEPTH, "a tree is too deep");
    for (size_t i = 0; i < count && kith_input_ok(reader->in); i++) {
        const kith_entity_static_data *child = read_definition(reader, parent, depth + 1);
        if (child) {
            tree_size += child->tree_size;
            kith_input_require(reader->in, tree_size <= KITH_MAX_TREE_SIZE, "a tree is too large");
            kith_input_allocated(reader->in,
                                 KITH_PUSH(reader->decoder->allocator, &reader->children, child));
        }
    }
    return count;
}

/* Takes the last `number` items off a stack, and gives their address. */
#define POP(stack, number) ((number) ? (stack).items + ((stack).count -= (number)) : NULL)

/* What definitions and records have in common. Gives the id as the file has it. */
static const kith_file_string *read_head(definition_reader *reader, const kith_file_string *parent,
                                         kith_entity_static_data *draft) {
    kith_decoder *decoder = reader->decoder;
    kith_file_string *name = kith_decode_string(decoder);
    name_fits(reader, name, parent);
    draft->id = kith_pack_id(reader->pack, reader->record_type, name);
    draft->abstract = reader->abstract;
    draft->doc = kith_decode_text(decoder);
    draft->formerly =
        reader->record_type ? kith_pack_read_names(decoder) : read_former_ids(decoder);
    draft->parent_count = read_ids(reader);
    draft->ancestor_count = read_ids(reader);
    return name;
}

/* Completes the draft from the stacks. NULL on failure. */
static const kith_entity_static_data *store(definition_reader *reader,
                                            kith_entity_static_data *draft) {
    reader->resolved += 1 + draft->component_count;
    if (!kith_input_require(reader->in, reader->resolved <= KITH_MAX_RESOLVED,
                            "there are too many entities and components")) {
        return NULL;
    }
    kith_packed_id *id = &reader->pack->ids.items[draft->id.index];
    if (!kith_input_require(reader->in, !id->definition, "an id is defined twice")) {
        return NULL;
    }
    draft->ancestors = POP(reader->ids, draft->ancestor_count);
    draft->parents = POP(reader->ids, draft->parent_count);
    draft->components = POP(reader->components, draft->component_count);
    draft->relations = POP(reader->relations, draft->relation_count);
    draft->children = POP(reader->children, draft->child_count);
    id->definition = kith_store_definition(reader->decoder->registry, draft);
    kith_input_allocated(reader->in, id->definition != NULL);
    return id->definition;
}

/* NULL on failure. */
static const kith_entity_static_data *
read_definition(definition_reader *reader, const kith_file_string *parent, size_t depth) {
    kith_entity_static_data draft = {0};
    const kith_file_string *name = read_head(reader, parent, &draft);
    kith_pack_take_modes(reader->pack, reader->serial++, &draft);
    draft.component_count = read_components(reader);
    draft.relation_count = read_relations(reader);
    draft.child_count = read_children(reader, name, depth);
    return store(reader, &draft);
}

static void read_record(definition_reader *reader, uint32_t owner) {
    kith_pack_reader *pack = reader->pack;
    const kith_type *type = reader->record_type = pack->adopted[owner];
    if (!kith_input_require(reader->in, type->row != NULL, "a record is of no record type")) {
        return;
    }
    kith_entity_static_data draft = {.component_count = 1};
    reader->abstract = kith_get_below(reader->in, 2, "a bool is neither 0 nor 1") != 0;
    read_head(reader, NULL, &draft);
    const kith_component_static_data fields = {type->row,
                                               kith_decode_static(reader->decoder, type->row)};
    kith_input_allocated(reader->in,
                         KITH_PUSH(pack->decoder.allocator, &reader->components, fields));
    const kith_entity_static_data *record = store(reader, &draft);
    kith_input_allocated(reader->in, KITH_PUSH(pack->decoder.allocator, &pack->roots, record));
}

static void read_record_attribute(kith_decoder *decoder, uint32_t owner) {
    read_record(((kith_pack_reader *)decoder)->definitions, owner);
}

static void read_roots(definition_reader *reader) {
    kith_pack_reader *pack = reader->pack;
    const size_t count = kith_get_count(reader->in, 9);
    kith_input_allocated(reader->in,
                         KITH_RESERVE(pack->decoder.allocator, &pack->roots, count) &&
                             KITH_RESERVE(pack->decoder.allocator, &pack->ids, count + 1));
    for (size_t i = 0; i < count && kith_input_ok(reader->in); i++) {
        reader->abstract = kith_get_below(reader->in, 2, "a bool is neither 0 nor 1") != 0;
        pack->roots.items[pack->roots.count++] = read_definition(reader, NULL, 0);
    }
}

void kith_pack_read_definitions(kith_pack_reader *reader) {
    const kith_allocator *allocator = reader->decoder.allocator;
    definition_reader inner = {
        .pack = reader, .decoder = &reader->decoder, .in = &reader->decoder.in};
    number_components(&inner);
    kith_pack_read_entries(reader);
    kith_pack_read_modes(reader);
    read_roots(&inner);
    kith_input_require(inner.in, reader->modes_taken == reader->modes.count,
                       "a mode belongs to no definition");
    reader->definitions = &inner;
    kith_decode_attributes(inner.decoder, KITH_SECTION_RECORDS, reader->declared_count,
                           read_record_attribute);
    reader->definitions = NULL;
    KITH_VECTOR_RELEASE(allocator, &inner.ids);
    KITH_VECTOR_RELEASE(allocator, &inner.components);
    KITH_VECTOR_RELEASE(allocator, &inner.relations);
    KITH_VECTOR_RELEASE(allocator, &inner.children);
}
