#include "binding/bound.h"

#include "base/text/suggest.h"
#include "binding/field.h"

typedef struct assembly {
    const kith_fitting *fitting;
    kith_arena arena;
    kith_component_type draft;
    kith_member *members;
    kith_dictionary member_names;
    kith_mapping *mappings;
    KITH_VECTOR(const char *) formerly;
    bool out_of_memory;
} assembly;

static const kith_kept_binding *kept(const assembly *work, uint32_t number) {
    return number ? &work->fitting->registry->bindings->kept.items[number - 1] : NULL;
}

/* Splits names separated by spaces, which may be NULL, and interns them. */
static bool store_words(kith_registry *registry, const char *words, kith_names *out) {
    KITH_VECTOR(const char *) names = {0};
    bool done = true;
    while (done && words && *(words += strspn(words, " "))) {
        const size_t length = strcspn(words, " ");
        const char *name = kith_store_string(registry, words, length);
        done = name && KITH_PUSH(&registry->allocator, &names, name);
        words += length;
    }
    done = done && kith_store_names(registry, (kith_names){names.items, names.count}, out);
    KITH_VECTOR_RELEASE(&registry->allocator, &names);
    return done;
}

static void report_missing(const kith_fitting *fitting, const kith_binding *binding,
                           const kith_field *field) {
    kith_binding_error(
        fitting, (kith_subject){0},
        "the C field %s.%s starts from static data, but no schema declares a component '%s'",
        binding->name, field->name, binding->static_type);
    kith_suggestion suggestion = {.typed = binding->static_type};
    for (size_t i = 0; i < fitting->schema->count; i++) {
        if (kith_kind_is(fitting->schema->types[i]->kind, KITH_TRAIT_ON_ENTITY)) {
            kith_suggest(&suggestion, fitting->schema->types[i]->name);
        }
    }
    kith_report_suggestion(fitting->diagnostics, suggestion.best);
}

static const kith_type *static_type_of(const kith_fitting *fitting, const kith_binding *binding) {
    const kith_type *type =
        fitting->schema ? kith_schema_find_once_named(fitting->schema, binding->static_type) : NULL;
    if (type && kith_kind_is(type->kind, KITH_TRAIT_ON_ENTITY)) {
        return type;
    }
    for (size_t i = 0; fitting->schema && i < binding->field_count; i++) {
        if (binding->fields[i].role != KITH_FIELD_STATE) {
            report_missing(fitting, binding, &binding->fields[i]);
            break;
        }
    }
    return NULL;
}

/* The first binding may leave it to the schema whether the component is a relation. */
static void fit_kind(assembly *work, const kith_type *type) {
    kith_component_info *info = &work->draft.info;
    const bool relation = type->kind == KITH_KIND_RELATION;
    if (relation && info->kind == KITH_COMPONENT_DATA && work->draft.mapping_count == 0) {
        info->kind = KITH_COMPONENT_RELATION;
    }
    if (info->kind == KITH_COMPONENT_LINK || relation != (info->kind == KITH_COMPONENT_RELATION)) {
        static const char *const kinds[] = {"data", "a tag", "a relation", "a link"};
        kith_binding_error(work->fitting, (kith_subject){.type_name = type->name},
                           "C binds '%s' as %s, but the schema's '%s' is a %s", info->name,
                           kinds[info->kind], type->name, relation ? "relation" : "component");
    }
}

static void merge_member(assembly *work, kith_member *known, const kith_member *member) {
    const bool both_typed = known->type && member->type;
    if (known->offset != member->offset || known->size != member->size ||
        known->release != member->release || known->owned != member->owned ||
        known->adapter != member->adapter || (both_typed && known->type != member->type)) {
        kith_binding_error(work->fitting, (kith_subject){0},
                           "the C field %s.%s is listed twice, with another place, type or release",
                           work->draft.info.name, member->name);
    }
    known->type = known->type ? known->type : member->type;
    if (known->role == KITH_FIELD_DERIVED || member->role == KITH_FIELD_COPIED) {
        known->role = member->role;
    }
}

/* Returns the member's position. */
static uint32_t add_member(assembly *work, const kith_member *member) {
    const uint32_t number = kith_dictionary_add(work->arena.allocator, &work->member_names,
                                                member->name, strlen(member->name));
    if (number == 0) {
        work->out_of_memory = true;
        return 0;
    }
    if (number > work->draft.info.member_count) {
        memcpy(&work->members[work->draft.info.member_count++], member, sizeof *member);
    } else {
        merge_member(work, &work->members[number - 1], member);
    }
    return number - 1;
}

static kith_initializer fit_field(assembly *work, const kith_binding *binding,
                                  const kith_field *field, const kith_type *type) {
    kith_member member;
    memset(&member, 0, sizeof member);
    member.name = field->name;
    member.offset = (uint32_t)field->offset;
    member.size = (uint32_t)field->size;
    member.role = field->role;
    member.release = field->release;
    member.adapter = field->adapter;
    const kith_type_field *source = kith_fit_field(work->fitting, binding, field, type, &member);
    if (!store_words(work->fitting->registry, field->formerly, &member.formerly)) {
        work->out_of_memory = true;
    }
    if (source && !member.formerly.count && strcmp(source->name, field->name) == 0) {
        member.formerly = source->formerly;
    }
    if (source && source->state && member.role == KITH_FIELD_COPIED) {
        member.role = KITH_FIELD_STATE;
    }
    kith_initializer made = {.derive = field->derive, .member = add_member(work, &member)};
    kith_initializer_set_source(&made, type, source);
    return made;
}

static void find_live_sources(const assembly *work, kith_initializer *initializers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const kith_type_field *source = initializers[i].derive ? initializers[i].source : NULL;
        for (size_t j = 0; source && j < count; j++) {
            const char *name = work->members[initializers[j].member].name;
            if (!initializers[j].derive && initializers[j].source == source &&
                (strcmp(name, source->name) == 0 || kith_names_contain(source->formerly, name))) {
                initializers[i].live_source = initializers[j].member + 1;
            }
        }
    }
}

static void fit_fields(assembly *work, const kith_binding *binding, const kith_type *type,
                       kith_mapping *mapping) {
    kith_initializer *initializers =
        KITH_ARENA_NEW(&work->arena, kith_initializer, binding->field_count);
    work->out_of_memory = work->out_of_memory || !initializers;
    size_t count = 0;
    for (size_t i = 0; !work->out_of_memory && i < binding->field_count; i++) {
        kith_initializer made = fit_field(work, binding, &binding->fields[i], type);
        const bool too_early = made.derive && !work->fitting->schema;
        made.derive = too_early ? kith_derive_too_early : made.derive;
        if (too_early || (type && (made.source || made.derive))) {
            initializers[count++] = made;
            mapping->derives = mapping->derives || made.derive;
            mapping->draws = mapping->draws || made.drawn;
            mapping->holds_entities =
                mapping->holds_entities || (!made.derive && made.source->type->holds_entities);
        }
    }
    if (!work->out_of_memory) {
        find_live_sources(work, initializers, count);
        mapping->initializers =
            kith_store_bytes(work->fitting->registry, initializers, count * sizeof *initializers);
        mapping->initializer_count = count;
        work->out_of_memory = !mapping->initializers;
    }
}

static void add_former_names(assembly *work, kith_names names) {
    for (size_t i = 0; i < names.count; i++) {
        if (!KITH_PUSH(work->arena.allocator, &work->formerly, names.items[i])) {
            work->out_of_memory = true;
        }
    }
}

static void add_mapping(assembly *work, const kith_binding *binding) {
    const kith_type *type = static_type_of(work->fitting, binding);
    kith_mapping *mapping = &work->mappings[work->draft.mapping_count];
    if (type) {
        fit_kind(work, type);
        if (type->storage == KITH_STORAGE_SPARSE) {
            work->draft.info.storage = type->storage;
        }
        work->draft.info.exclusive |= type->exclusive;
        work->draft.info.despawn_with_target |= type->despawn_with_target;
        const kith_component_static_data defaults = {type, type->initial};
        mapping->defaults = kith_store_bytes(work->fitting->registry, &defaults, sizeof defaults);
        work->out_of_memory = work->out_of_memory || !mapping->defaults;
        add_former_names(work, type->formerly);
    }
    mapping->construct = binding->construct;
    mapping->reload = binding->reload;
    mapping->context = binding->context;
    fit_fields(work, binding, type, mapping);

    /* The binding of the component's own name comes first, as its default. */
    if (work->draft.mapping_count++ && strcmp(binding->static_type, binding->name) == 0) {
        kith_mapping own;
        memcpy(&own, mapping, sizeof own);
        memcpy(mapping, work->mappings, sizeof own);
        memcpy(work->mappings, &own, sizeof own);
    }
}

/* A release runs whichever binding built the instance, so each must have made the field. One in C
 * alone builds instances only as the default, and can derive nothing. */
static void check_releases(const assembly *work, const kith_mapping *mapping) {
    for (uint32_t member = 0; mapping->defaults && member < work->draft.info.member_count;
         member++) {
        if (!work->members[member].release) {
            continue;
        }
        bool made = false;
        for (size_t i = 0; !made && i < mapping->initializer_count; i++) {
            made = mapping->initializers[i].member == member;
        }
        const char *name = mapping->defaults->type->name;
        if (!made) {
            kith_binding_error(
                work->fitting, (kith_subject){.type_name = name},
                "the C field %s.%s has a release, so the binding for '%s' must derive it too",
                work->draft.info.name, work->members[member].name, name);
        } else if (!work->mappings->defaults) {
            kith_binding_error(
                work->fitting, (kith_subject){.type_name = name},
                "the C field %s.%s has a release, so the component cannot also be bound in "
                "C alone, where nothing derives it",
                work->draft.info.name, work->members[member].name);
        }
    }
}

/* Without a stated alignment, the strictest that a struct of that size can have. */
static size_t alignment_of(const kith_binding *binding) {
    const size_t lowest_bit = binding->size ? binding->size & (0 - binding->size) : 1;
    const size_t natural = lowest_bit < KITH_MAX_ALIGN ? lowest_bit : KITH_MAX_ALIGN;
    return binding->align ? binding->align : natural;
}

static void take_shared(assembly *work, const kith_binding *first) {
    kith_component_type *draft = &work->draft;
    draft->info.name = first->name;
    draft->info.kind = first->kind;
    draft->info.size = (uint32_t)first->size;
    draft->info.align = (uint32_t)alignment_of(first);
    draft->info.bound = true;
    draft->info.storage = first->storage;
    draft->info.exclusive = first->exclusive;
    draft->info.despawn_with_target = first->despawn_with_target;
    draft->copy = first->copy;
    draft->move = first->move;
    draft->destroy = first->destroy;
    draft->save = first->save;
    draft->restore = first->restore;
    draft->retain = first->retain;
    draft->release = first->release;
    draft->context = first->context;
    draft->broadcaster = first->broadcaster;
    kith_names formerly = {0};
    work->out_of_memory = !store_words(work->fitting->registry, first->formerly, &formerly);
    add_former_names(work, formerly);
}

static void assemble(assembly *work, uint32_t first) {
    size_t bindings = 0;
    size_t fields = 0;
    for (const kith_kept_binding *at = kept(work, first); at; at = kept(work, at->next)) {
        bindings++;
        fields += at->binding.field_count;
    }
    take_shared(work, &kept(work, first)->binding);
    work->draft.info.members = work->members = KITH_ARENA_NEW(&work->arena, kith_member, fields);
    work->draft.mappings = work->mappings = KITH_ARENA_NEW(&work->arena, kith_mapping, bindings);
    work->out_of_memory = work->out_of_memory || !work->members || !work->mappings;
    for (const kith_kept_binding *at = kept(work, first); at && !work->out_of_memory;
         at = kept(work, at->next)) {
        add_mapping(work, &at->binding);
    }
    const kith_component_info *info = &work->draft.info;
    if ((info->exclusive || info->despawn_with_target) && work->fitting->schema &&
        info->kind != KITH_COMPONENT_RELATION) {
        kith_binding_error(
            work->fitting, (kith_subject){.type_name = info->name},
            "C binds '%s' as exclusive or despawn_with_target, but it is no relation", info->name);
    }
    for (size_t i = 0; !work->out_of_memory && bindings > 1 && i < bindings; i++) {
        check_releases(work, &work->mappings[i]);
    }
}

const kith_component_type *kith_bound_type(const kith_fitting *fitting, kith_component handle,
                                           uint32_t first) {
    kith_registry *registry = fitting->registry;
    const size_t errors = kith_diagnostics_error_count(fitting->diagnostics);
    assembly work;
    memset(&work, 0, sizeof work);
    work.fitting = fitting;
    work.arena.allocator = &registry->allocator;
    work.draft.handle = handle;
    assemble(&work, first);

    const kith_component_type *type = NULL;
    if (!work.out_of_memory && kith_diagnostics_error_count(fitting->diagnostics) == errors) {
        const kith_names formerly = {work.formerly.items, work.formerly.count};
        type = kith_store_names(registry, formerly, &work.draft.formerly)
                   ? kith_store_component_type(registry, &work.draft)
                   : NULL;
        work.out_of_memory = !type;
    }
    if (work.out_of_memory) {
        kith_report_no_memory(fitting->diagnostics);
    }
    KITH_VECTOR_RELEASE(&registry->allocator, &work.formerly);
    kith_dictionary_release(&registry->allocator, &work.member_names);
    kith_arena_release(&work.arena);
    return type;
}
