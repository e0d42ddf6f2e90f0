#include "persist/save/plans.h"

#include "binding/fitting.h"
#include "persist/save/choose.h"
#include "registry/modes.h"
#include "registry/revision.h"
#include "world/graph/pairs.h"

static void *allocate(kith_saver *saver, size_t count, size_t size) {
    void *memory = kith_arena_zeroed(&saver->encoder.arena, count, size);
    return kith_saver_allocated(saver, memory != NULL) ? memory : NULL;
}

const kith_component_plan *kith_save_component(kith_saver *saver, const kith_component_type *type) {
    kith_component_plan *plan = &saver->component_plans[type->handle.index];
    if (plan->number) {
        return plan;
    }
    kith_type *saved_type = allocate(saver, 1, sizeof *saved_type);
    kith_type_field *fields = allocate(saver, type->info.member_count, sizeof *fields);
    kith_field_plan *plans = allocate(saver, type->info.member_count, sizeof *plans);
    if (!saved_type || !fields || !plans) {
        return NULL;
    }
    size_t count = 0;
    for (size_t i = 0; i < type->info.member_count; i++) {
        const kith_member *member = &type->info.members[i];
        if (kith_member_is_saved(member)) {
            fields[count] = (kith_type_field){.name = member->name, .type = member->type};
            plans[count++].member = member;
        }
    }
    *saved_type = (kith_type){.kind = KITH_KIND_COMPONENT,
                              .name = type->info.name,
                              .fields = fields,
                              .field_count = count};
    *plan = (kith_component_plan){
        ++saver->components.count,
        {.part = kith_default_part(type), .fields = plans, .field_count = count}};

    kith_output *out = &saver->components.bytes;
    const kith_type *shape = kith_component_equal(type->handle, saver->unsaved)
                                 ? kith_type_unsaved(saver->world->registry)
                                 : saved_type;
    kith_put_varint(out, kith_encoder_type(&saver->encoder, shape));
    kith_put_varint(out, kith_saved_kind_of(type));
    kith_put_varint(out, type->save != NULL);
    return plan;
}

static void put_component(kith_saver *saver, kith_output *out, const kith_component_type *type) {
    const kith_component_plan *plan = kith_save_component(saver, type);
    kith_put_varint(out, plan ? plan->number - 1 : 0);
}

/* A field that the part fills from its static data needs writing only where it differs. */
static kith_field_plan plan_field(kith_saver *saver, const kith_part *part,
                                  const kith_member *member, const kith_initializer *initializer) {
    kith_field_plan plan = {.member = member};
    if (member->role == KITH_FIELD_STATE) {
        return plan;
    }
    if (initializer && !initializer->derive && !initializer->drawn) {
        plan.baseline = (const char *)part->data->data + initializer->source->offset;
        plan.plain = !member->adapter && !member->type->holds_entities;
    } else if (initializer && !member->type->holds_entities && !member->adapter) {
        plan.initializer = initializer;
        plan.initial = kith_arena_allocate_aligned(&saver->encoder.arena, member->size,
                                                   part->type->info.align);
        kith_saver_allocated(saver, plan.initial != NULL);
    }
    return plan;
}

static kith_part_plan plan_part(kith_saver *saver, const kith_part *part) {
    const kith_component_plan *component = kith_save_component(saver, part->type);
    const kith_component_info *info = &part->type->info;
    const kith_initializer **initializers = allocate(saver, info->member_count, sizeof(void *));
    kith_field_plan *fields = allocate(saver, info->member_count, sizeof *fields);
    if (!component || !initializers || !fields) {
        return (kith_part_plan){0};
    }
    for (size_t i = 0; !saver->options.everything && i < part->mapping->initializer_count; i++) {
        initializers[part->mapping->initializers[i].member] = &part->mapping->initializers[i];
    }
    for (size_t i = 0; i < component->whole.field_count; i++) {
        const kith_member *member = component->whole.fields[i].member;
        fields[i] = plan_field(saver, part, member, initializers[member - info->members]);
    }
    return (kith_part_plan){.part = *part,
                            .fields = fields,
                            .field_count = component->whole.field_count,
                            .follows_paths = true};
}

/* Has a plan also write what a restore from `base_or_null` would not give. */
static void plan_overrides(kith_saver *saver, kith_part_plan *plan, const kith_part *base_or_null) {
    kith_field_plan *fields = allocate(saver, plan->field_count, sizeof *fields);
    if (!fields) {
        return;
    }
    const kith_part_plan base = base_or_null && base_or_null->mapping == plan->part.mapping
                                    ? plan_part(saver, base_or_null)
                                    : saver->component_plans[plan->part.type->handle.index].whole;
    for (size_t i = 0; i < base.field_count; i++) {
        fields[i] = plan->fields[i];
        fields[i].fallback = &base.fields[i];
        fields[i].plain = false;
    }
    plan->fields = fields;
    plan->fallback = base.part;
}

/* NULL if the static-data type that builds the part has the name of its component. */
static const char *builder_of(const kith_part *part) {
    return part->data && strcmp(part->data->type->name, part->type->info.name) != 0
               ? part->data->type->name
               : NULL;
}

/* A definition's record leaves out the children of one instance that are unsaved, and the relations
 * to them. A restore then makes them, as it does all that a definition has gained. */
static bool omits_child(const kith_saver *saver, uint32_t instance, size_t child) {
    return instance != KITH_NOBODY &&
           kith_is_unsaved(saver, *kith_saved_tree_child(&saver->tree, instance, child));
}

static bool omits_relation(const kith_saver *saver, uint32_t instance,
                           const kith_relation_static_data *relation) {
    return kith_is_unsaved(saver, kith_saved_tree_follow(&saver->tree, instance, relation->target));
}

static void write_children(kith_saver *saver, const kith_entity_static_data *definition,
                           uint32_t instance) {
    kith_output *out = &saver->definitions.bytes;
    size_t count = 0;
    for (size_t i = 0; i < definition->child_count; i++) {
        count += !omits_child(saver, instance, i);
    }
    kith_put_varint(out, count);
    for (size_t i = 0; i < definition->child_count; i++) {
        if (!omits_child(saver, instance, i)) {
            kith_encode_string(&saver->encoder, out, definition->children[i]->child_name);
        }
    }
}

static void write_modes(kith_encoder *encoder, const kith_entity_static_data *definition,
                        uint32_t record) {
    kith_output *out = kith_encode_attribute(encoder, KITH_SECTION_MODES, record);
    size_t count = 0;
    for (size_t i = 0; i < definition->mode_count; i++) {
        count += definition->active_modes >> i & 1;
    }
    kith_put_varint(out, count);
    for (size_t i = 0; i < definition->mode_count; i++) {
        if (definition->active_modes >> i & 1) {
            kith_encode_string(encoder, out, definition->modes[i].name);
        }
    }
}

static void write_definition(kith_saver *saver, const kith_entity_static_data *definition,
                             const kith_definition_plan *plan, uint32_t instance) {
    kith_encoder *encoder = &saver->encoder;
    kith_output *out = &saver->definitions.bytes;
    kith_encode_string(encoder, out, definition->name);
    kith_put_varint(out, plan->part_count);
    for (size_t i = 0; i < plan->part_count; i++) {
        put_component(saver, out, plan->parts[i].type);
    }
    write_children(saver, definition, instance);
    kith_put_varint(out, plan->relation_count);
    for (size_t i = 0; i < plan->relation_count; i++) {
        put_component(saver, out, plan->relation_plans[i].part.type);
        kith_encode_string(encoder, out, plan->relations[i]->target);
        const char *builder = builder_of(&plan->relation_plans[i].part);
        if (builder) {
            kith_output *entry =
                kith_encode_attribute(encoder, KITH_SECTION_BUILDERS, plan->number - 1);
            kith_put_varint(entry, i);
            kith_encode_string(encoder, entry, builder);
        }
    }
    if (definition->active_modes) {
        write_modes(encoder, definition, plan->number - 1);
    }
    if (definition->abstract) {
        kith_encode_attribute(encoder, KITH_SECTION_ABSTRACT, plan->number - 1);
    }
}

/* The record for an instance that omits something, or with KITH_NOBODY the one for all others. */
static const kith_definition_plan *
save_definition(kith_saver *saver, const kith_entity_static_data *definition, uint32_t instance) {
    const uint32_t known = kith_numbering_find(&saver->definition_keys, (uintptr_t)definition, 0);
    if (instance == KITH_NOBODY && known) {
        return saver->definition_plans.items[known - 1];
    }
    kith_definition_plan *plan = allocate(saver, 1, sizeof *plan);
    if (!plan) {
        return NULL;
    }
    plan->parts =
        kith_definition_parts(saver->world, &saver->encoder.arena, definition, &plan->part_count);
    plan->relations = allocate(saver, definition->relation_count, sizeof(void *));
    plan->relation_plans = allocate(saver, definition->relation_count, sizeof(kith_part_plan));
    kith_saver_allocated(saver, plan->parts != NULL);
    for (size_t i = 0; i < definition->relation_count && kith_saver_ok(saver); i++) {
        const kith_part part = kith_relation_part(saver->world, &definition->relations[i]);
        if (part.type && !omits_relation(saver, instance, &definition->relations[i])) {
            plan->relations[plan->relation_count] = &definition->relations[i];
            plan->relation_plans[plan->relation_count++] = plan_part(saver, &part);
        }
    }
    if (!kith_saver_ok(saver)) {
        return NULL;
    }
    plan->number = ++saver->definitions.count;
    write_definition(saver, definition, plan, instance);
    if (instance == KITH_NOBODY) {
        const kith_allocator *allocator = saver->encoder.allocator;
        kith_saver_allocated(saver, KITH_PUSH(allocator, &saver->definition_plans, plan) &&
                                        kith_numbering_add(allocator, &saver->definition_keys,
                                                           (uintptr_t)definition, 0));
    }
    return plan;
}

/* Finds the static data that a restore would build the component from. */
static kith_saved_basis find_basis(kith_saver *saver, const kith_definition_plan *definition,
                                   const kith_component_type *type, kith_static_id source,
                                   kith_part *part) {
    const kith_world *world = saver->world;
    if (!kith_static_id_is_null(source)) {
        source = kith_static_id_current(world->registry, source);
        const kith_status status =
            kith_part_find(world->registry, world->components,
                           kith_static_data_last(world->registry, source), type->handle, part);
        kith_saver_allocated(saver, status != KITH_ERROR_MEMORY);
        return status == KITH_OK && kith_static_data(world->registry, source) ? KITH_BASIS_SOURCE
                                                                              : KITH_BASIS_LEFTOVER;
    }
    const kith_part *defined =
        definition ? kith_part_among(definition->parts, definition->part_count, type) : NULL;
    if (!defined) {
        return KITH_BASIS_ADDED;
    }
    *part = *defined;
    return KITH_BASIS_DEFINITION;
}

static kith_part_plan write_part(kith_saver *saver, const kith_definition_plan *definition,
                                 const kith_component_type *type, kith_pair_note note) {
    kith_output *out = &saver->groups.bytes;
    kith_part part = {0};
    const kith_saved_basis basis = find_basis(saver, definition, type, note.source, &part);
    const kith_broadcasting flipped =
        type->broadcaster ? KITH_BROADCASTING_OFF : KITH_BROADCASTING_ON;
    const char *builder = builder_of(&part);
    put_component(saver, out, type);
    kith_put_varint(out, basis + (builder ? KITH_BASIS_NAMES_BUILDER : 0U));
    kith_put_varint(out, note.flipped ? flipped : KITH_BROADCASTING_AS_BOUND);
    if (basis == KITH_BASIS_SOURCE) {
        kith_encode_definition(&saver->encoder, out, note.source);
    } else if (basis == KITH_BASIS_LEFTOVER) {
        /* A restore does without this source, so there is nothing to warn of. */
        const kith_registry *registry = saver->world->registry;
        kith_encode_string(
            &saver->encoder, out,
            kith_static_id_name(registry, kith_static_id_current(registry, note.source)));
    }
    if (builder) {
        kith_encode_string(&saver->encoder, out, builder);
    }
    if (basis == KITH_BASIS_ADDED || basis == KITH_BASIS_LEFTOVER) {
        return saver->component_plans[type->handle.index].whole;
    }
    kith_part_plan plan = plan_part(saver, &part);
    plan.follows_paths = basis == KITH_BASIS_DEFINITION;
    return plan;
}

/* Writes the group's fallback, and has its plans write the overrides. */
static void write_fallback(kith_saver *saver, kith_group_plan *group, kith_part_plan *parts,
                           size_t count, bool needed) {
    const kith_definition_plan *own = group->definition;
    const kith_definition_plan *base =
        group->fallback.base ? save_definition(saver, group->fallback.base, KITH_NOBODY) : NULL;
    kith_part_plan *relations = allocate(saver, own->relation_count, sizeof *relations);
    kith_output *out =
        kith_encode_attribute(&saver->encoder, KITH_SECTION_FALLBACKS, group->number);
    kith_put_varint(out, base ? base->number : 0);
    kith_put_varint(out, needed);
    for (size_t i = 0; i < count; i++) {
        if (parts[i].follows_paths) {
            plan_overrides(saver, &parts[i],
                           base ? kith_part_among(base->parts, base->part_count, parts[i].part.type)
                                : NULL);
        }
    }
    for (size_t i = 0; relations && i < own->relation_count; i++) {
        relations[i] = own->relation_plans[i];
        plan_overrides(saver, &relations[i], NULL);
    }
    group->relations = relations;
}

/* The first memo from this one on that says what play did to a component; 0 if there is none. */
static uint32_t change_from(const kith_world *world, uint32_t memo) {
    while (memo && !(kith_memo_at(world, memo)->sort == KITH_MEMO_COMPONENT &&
                     kith_is_stored_in_rows(
                         kith_type_at_index(world, kith_memo_at(world, memo)->component)))) {
        memo = kith_memo_at(world, memo)->chain.next;
    }
    return memo;
}

static uint32_t first_change(const kith_world *world, kith_entity entity) {
    const uint32_t first = kith_memo_first(world, entity);
    return first ? change_from(world, first) : 0;
}

static uint32_t next_change(const kith_world *world, uint32_t memo) {
    return change_from(world, kith_memo_at(world, memo)->chain.next);
}

/* What play added outlasts the definition's, so its other fields are written as overrides. */
static void write_changes(kith_saver *saver, kith_entity entity, uint32_t group,
                          kith_part_plan *parts, size_t part_count) {
    const kith_world *world = saver->world;
    size_t count = 0;
    for (uint32_t memo = first_change(world, entity); memo; memo = next_change(world, memo)) {
        count++;
    }
    kith_output *out = kith_encode_attribute(&saver->encoder, KITH_SECTION_CHANGES, group);
    kith_put_varint(out, count);
    for (uint32_t memo = first_change(world, entity); memo; memo = next_change(world, memo)) {
        put_component(saver, out, kith_type_at_index(world, kith_memo_at(world, memo)->component));
        kith_put_varint(out, kith_memo_at(world, memo)->value == KITH_GAME_ADDED);
    }
    for (size_t i = 0; i < part_count && kith_saver_ok(saver); i++) {
        const kith_memo_key key = {KITH_MEMO_COMPONENT, parts[i].part.type->handle, 0};
        if (parts[i].follows_paths && kith_memo_get(world, entity, key) == KITH_GAME_ADDED) {
            plan_overrides(saver, &parts[i], NULL);
        }
    }
}

static const kith_group_plan *write_group(kith_saver *saver, uint32_t position,
                                          kith_fallback fallback, bool omits) {
    const kith_world *world = saver->world;
    const kith_entity entity = saver->chosen.items[position];
    size_t count = 0;
    for (kith_component_cursor each = kith_components_begin(world, entity);
         kith_components_next(&each);) {
        count++;
    }
    const kith_entity_static_data *data = saver->tree.members.items[position].definition;
    const kith_definition_plan *definition =
        data ? save_definition(saver, data, omits ? position : KITH_NOBODY) : NULL;
    kith_group_plan *plan = allocate(saver, 1, sizeof *plan);
    kith_part_plan *parts = allocate(saver, count, sizeof *parts);
    if (!plan || !parts) {
        return NULL;
    }
    kith_output *out = &saver->groups.bytes;
    kith_put_varint(out, definition ? definition->number : 0);
    kith_put_varint(
        out, kith_storage_read(world, entity, (kith_component){KITH_IDENTIFIER_INDEX}) != NULL);
    kith_put_varint(out, count);
    kith_component_cursor each = kith_components_begin(world, entity);
    for (size_t i = 0; kith_components_next(&each); i++) {
        const kith_component_type *type = kith_type_at_index(world, each.component.index);
        parts[i] = write_part(saver, definition, type, kith_note_of(world, entity, type->handle));
    }
    *plan = (kith_group_plan){saver->groups.count++, definition,
                              definition ? definition->relation_plans : NULL, parts, fallback};
    if (definition && fallback.exists && kith_saver_ok(saver)) {
        write_fallback(saver, plan, parts, count, kith_save_is_gone(saver, data->id));
    }
    if (first_change(world, entity)) {
        write_changes(saver, entity, plan->number, parts, count);
    }
    return kith_saver_ok(saver) ? plan : NULL;
}

/* An entity is an instance of one definition, so of several bases it takes the first that is not
 * abstract, else the first. What the others gave counts as overridden. */
static const kith_entity_static_data *main_base(const kith_entity_static_data *child) {
    const kith_entity_static_data *chosen = NULL;
    for (size_t i = 0; i < child->parent_count; i++) {
        const kith_entity_static_data *base = kith_static_data(child->registry, child->parents[i]);
        chosen = base && (!chosen || (chosen->abstract && !base->abstract)) ? base : chosen;
    }
    return chosen;
}

/* The base in those of the child's modes that it has too, if it can be. */
static const kith_entity_static_data *in_same_modes(kith_saver *saver,
                                                    const kith_entity_static_data *base,
                                                    const kith_entity_static_data *child) {
    if (!base || !child->active_modes) {
        return base;
    }
    const kith_entity_static_data *data = NULL;
    kith_registry *registry = saver->world->registry;
    const kith_status status =
        kith_buildable_in_modes(registry, kith_registry_components(registry), base,
                                kith_modes_carried(child, child->active_modes, base), &data, NULL);
    kith_saver_allocated(saver, status != KITH_ERROR_MEMORY);
    return status == KITH_OK ? data : base;
}

/* A child under its own parent shares that parent's fate. */
static kith_fallback find_fallback(kith_saver *saver, uint32_t position) {
    const kith_tree_member member = saver->tree.members.items[position];
    const kith_fallback above = member.parent == KITH_NOBODY
                                    ? (kith_fallback){true, NULL}
                                    : saver->group_of[member.parent]->fallback;
    if (!member.definition || !member.definition->child_name || !above.exists) {
        return (kith_fallback){0};
    }
    const char *name = member.definition->child_name;
    const kith_entity_static_data *twin = NULL;
    if (above.base && above.base->child_count &&
        kith_saver_allocated(saver, kith_saved_tree_index(&saver->tree, above.base))) {
        const uint32_t child =
            kith_saved_tree_child_position(&saver->tree, above.base, name, strlen(name));
        twin = child == KITH_NOBODY ? NULL : above.base->children[child];
    }
    return (kith_fallback){
        true, in_same_modes(saver, twin ? twin : main_base(member.definition), member.definition)};
}

/* A key and one more fact about an entity give the next key. 0 when memory runs out. */
static uint32_t extend_key(kith_saver *saver, uint32_t key, uint64_t fact) {
    const kith_allocator *allocator = saver->encoder.allocator;
    const uint32_t next = KITH_RESERVE(allocator, &saver->group_plans, 1)
                              ? kith_numbering_add(allocator, &saver->group_keys, key, fact)
                              : 0;
    if (next > saver->group_plans.count) {
        saver->group_plans.items[saver->group_plans.count++] = NULL;
    }
    return next;
}

/* The facts that are not about a component, whose index would be in the upper half. */
enum {
    FACT_FALLBACK,
    FACT_OMITTED_CHILD,
    FACT_OMITTED_RELATION,
    FACT_ADDED,
    FACT_REMOVED,
    FACT_MODES,
    FACT_KINDS
};

static uint32_t add_fact(kith_saver *saver, uint32_t key, unsigned kind, size_t number) {
    return key ? extend_key(saver, key, (uint64_t)number * FACT_KINDS + kind) : 0;
}

static uint32_t add_omissions(kith_saver *saver, uint32_t key, uint32_t position) {
    const kith_entity_static_data *data = saver->tree.members.items[position].definition;
    for (size_t i = 0; data && i < data->child_count; i++) {
        key = omits_child(saver, position, i) ? add_fact(saver, key, FACT_OMITTED_CHILD, i) : key;
    }
    for (size_t i = 0; data && i < data->relation_count; i++) {
        key = omits_relation(saver, position, &data->relations[i])
                  ? add_fact(saver, key, FACT_OMITTED_RELATION, i)
                  : key;
    }
    return key;
}

static uint32_t add_memos(kith_saver *saver, uint32_t key, uint32_t position) {
    const kith_world *world = saver->world;
    const kith_entity_static_data *data = saver->tree.members.items[position].definition;
    for (uint32_t number = first_change(world, saver->chosen.items[position]); number;
         number = next_change(world, number)) {
        const kith_memo *memo = kith_memo_at(world, number);
        key = add_fact(saver, key, memo->value == KITH_GAME_ADDED ? FACT_ADDED : FACT_REMOVED,
                       memo->component);
    }
    const kith_definition_plan *moded =
        data && data->active_modes ? save_definition(saver, data, KITH_NOBODY) : NULL;
    return moded ? add_fact(saver, key, FACT_MODES, moded->number) : key;
}

const kith_group_plan *kith_save_group(kith_saver *saver, uint32_t position) {
    const kith_world *world = saver->world;
    const kith_entity entity = saver->chosen.items[position];
    const uint32_t node = kith_node_of(world, entity);
    uint32_t key = extend_key(saver, 0,
                              (uint64_t)kith_storage_origin(world, entity).index << 32 |
                                  kith_components_key(world, entity));
    /* The highest bit tells these from the notes. */
    kith_component_cursor each = kith_components_beyond_key(world, entity);
    while (key && kith_components_next(&each)) {
        key = extend_key(saver, key, UINT64_C(1) << 63 | each.component.index);
    }
    for (uint32_t number = node ? kith_node_at(world, node)->first_out : 0; number && key;) {
        const kith_pair *pair = kith_pair_at(world, number);
        if (!pair->target) {
            const kith_pair_note note = pair->as.note;
            key = extend_key(saver, key,
                             (uint64_t)pair->component.index << 32 |
                                 (uint64_t)note.source.index << 1 | note.flipped);
        }
        number = pair->out.next;
    }
    key = kith_memo_first(world, entity) ? add_memos(saver, key, position) : key;
    const kith_fallback fallback = find_fallback(saver, position);
    if (fallback.exists) {
        key = add_fact(saver, key, FACT_FALLBACK, fallback.base ? fallback.base->id.index : 0);
    }
    const uint32_t whole = key;
    key = saver->unsaved_roots.count ? add_omissions(saver, key, position) : key;
    if (!kith_saver_allocated(saver, key != 0)) {
        return NULL;
    }
    const kith_group_plan **plan = &saver->group_plans.items[key - 1];
    *plan = *plan ? *plan : write_group(saver, position, fallback, key != whole);
    return saver->group_of[position] = *plan;
}
