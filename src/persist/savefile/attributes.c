#include "persist/savefile/attributes.h"

#include "base/text/utf8.h"
#include "persist/savefile/reading.h"

static const char twice[] = "an attribute comes twice";

static kith_save_file *file_of(kith_decoder *decoder) {
    return (kith_save_file *)decoder;
}

/* How many entries of at least that size the section has room for. */
static size_t most_entries(const kith_decoder *decoder, kith_section_id id, size_t least) {
    const kith_input *section = &decoder->sections[id];
    return section->start ? kith_input_left(section) / least : 0;
}

static bool require_next(kith_decoder *decoder, uint32_t number, size_t count) {
    return kith_input_require(&decoder->in, number == count, "entries are out of order");
}

static void read_outside(kith_decoder *decoder, uint32_t number) {
    const uint64_t high = kith_get_u64(&decoder->in);
    const kith_uid uid = {high, kith_get_u64(&decoder->in)};
    if (require_next(decoder, number, decoder->outside_count) &&
        kith_input_require(&decoder->in, !kith_uid_is_null(uid), "a UID is null")) {
        file_of(decoder)->outside[decoder->outside_count++] = uid;
    }
}

void kith_read_outside(kith_save_file *file) {
    kith_decoder *decoder = &file->decoder;
    const size_t most = most_entries(decoder, KITH_SECTION_OUTSIDE, KITH_SAVED_UID_SIZE);
    file->outside = kith_decoder_allocate(decoder, most, sizeof *file->outside);
    kith_decode_attributes(decoder, KITH_SECTION_OUTSIDE, most, read_outside);
}

static void read_mod(kith_decoder *decoder, uint32_t number) {
    kith_save_file *file = file_of(decoder);
    const char *name = kith_decode_text(decoder);
    if (require_next(decoder, number, file->mod_count)) {
        file->mods[file->mod_count++] = name;
    }
}

static void read_abstract(kith_decoder *decoder, uint32_t definition) {
    file_of(decoder)->definitions[definition].abstract = true;
}

static void read_builder(kith_decoder *decoder, uint32_t owner) {
    const kith_saved_definition *definition = &file_of(decoder)->definitions[owner];
    const uint32_t relation = kith_get_below(&decoder->in, definition->relation_count,
                                             "a relation's number is out of range");
    if (kith_input_ok(&decoder->in)) {
        definition->relations[relation].builder = kith_decode_text(decoder);
    }
}

static void read_modes(kith_decoder *decoder, uint32_t owner) {
    kith_names *modes = &file_of(decoder)->definitions[owner].modes;
    kith_input_require(&decoder->in, !modes->items, twice);
    const char **names = kith_read_array(file_of(decoder), &modes->count, 1, sizeof *names);
    kith_input_require(&decoder->in, modes->count <= KITH_MAX_MODES, "there are too many modes");
    for (size_t i = 0; i < modes->count; i++) {
        names[i] = kith_decode_text(decoder);
    }
    modes->items = names;
}

static void read_fallback(kith_decoder *decoder, uint32_t owner) {
    kith_saved_group *group = &file_of(decoder)->groups[owner];
    group->fallback.exists = true;
    group->fallback.base = kith_read_definition_or_none(file_of(decoder));
    group->fallback.needed = kith_get_flag(&decoder->in);
    kith_input_require(&decoder->in, group->definition && strchr(group->definition->id->text, '/'),
                       "what has a fallback is no child");
}

static kith_game_change read_change(kith_input *in) {
    return kith_get_flag(in) ? KITH_GAME_ADDED : KITH_GAME_REMOVED;
}

static void read_changes(kith_decoder *decoder, uint32_t owner) {
    kith_save_file *file = file_of(decoder);
    kith_saved_group *group = &file->groups[owner];
    kith_input_require(&decoder->in, !group->changes, twice);
    group->changes = kith_read_array(file, &group->change_count, 2, sizeof *group->changes);
    kith_input_require(&decoder->in, group->change_count <= (size_t)2 * KITH_MAX_COMPONENTS,
                       "an entity has too many components");
    for (size_t i = 0; i < group->change_count; i++) {
        group->changes[i].component = kith_read_component(file, KITH_SAVED_COMPONENT);
        group->changes[i].change = read_change(&decoder->in);
    }
}

kith_saved_extras *kith_saved_extras_make(kith_save_file *file, size_t position) {
    kith_decoder *decoder = &file->decoder;
    if (!file->extras) {
        file->extras = kith_decoder_allocate(decoder, decoder->entity_count, sizeof *file->extras);
    }
    return file->extras ? &file->extras[position] : NULL;
}

static void read_disabled(kith_decoder *decoder, uint32_t position) {
    kith_saved_extras *extras = kith_saved_extras_make(file_of(decoder), position);
    if (extras) {
        extras->disabled = true;
    }
}

static void add_memo(kith_decoder *decoder, uint32_t position, kith_saved_memo memo) {
    kith_saved_extras *extras = kith_saved_extras_make(file_of(decoder), position);
    kith_saved_memo *kept = kith_decoder_allocate(decoder, 1, sizeof *kept);
    if (extras && kept) {
        *kept = memo;
        *(extras->memos ? &extras->last_memo->next : &extras->memos) = kept;
        extras->last_memo = kept;
    }
}

/* A memo with its component, and for data its field; for a relation, its target. */
static kith_saved_memo read_subject(kith_save_file *file, kith_memo_sort sort) {
    kith_input *in = &file->decoder.in;
    kith_saved_memo memo = {.sort = sort, .component = kith_read_any_component(file), .value = 1};
    const kith_saved_component *component =
        kith_input_ok(in) ? &file->components[memo.component] : NULL;
    if (component && component->kind == KITH_SAVED_RELATION && sort == KITH_MEMO_MARK) {
        memo.sort = KITH_MEMO_PAIR;
        memo.detail =
            kith_get_below(in, file->decoder.entity_count, "an entity's number is out of range");
    } else if (component) {
        memo.detail = kith_get_below(
            in, component->kind == KITH_SAVED_COMPONENT ? component->type->field_count : 0,
            "a field's number is out of range");
    }
    return memo;
}

static void read_draw(kith_decoder *decoder, uint32_t position) {
    kith_saved_memo memo = read_subject(file_of(decoder), KITH_MEMO_DRAW);
    memo.value = kith_get_u64(&decoder->in);
    kith_input_require(&decoder->in, memo.value != 0, "a draw is zero");
    add_memo(decoder, position, memo);
}

static void read_mark(kith_decoder *decoder, uint32_t position) {
    kith_saved_memo memo = read_subject(file_of(decoder), KITH_MEMO_MARK);
    memo.value = memo.sort == KITH_MEMO_PAIR ? read_change(&decoder->in) : memo.value;
    add_memo(decoder, position, memo);
}

bool kith_is_child_path(const char *path) {
    for (size_t depth = 0; depth < KITH_MAX_DEPTH; depth++) {
        const size_t length = strcspn(path, "/");
        const bool valid = !kith_child_name_problem(path, length);
        if (!valid || !path[length]) {
            return valid;
        }
        path += length + 1;
    }
    return false;
}

static void read_lost(kith_decoder *decoder, uint32_t position) {
    const char *path = kith_decode_text(decoder);
    kith_input_require(&decoder->in, kith_is_child_path(path), "a path is not valid");
    add_memo(decoder, position, (kith_saved_memo){.sort = KITH_MEMO_CHILD, .path = path});
}

void kith_read_attributes(kith_save_file *file) {
    kith_decoder *decoder = &file->decoder;
    const size_t mods = most_entries(decoder, KITH_SECTION_MODS, 1);
    file->mods = kith_decoder_allocate(decoder, mods, sizeof(const char *));
    kith_decode_attributes(decoder, KITH_SECTION_MODS, mods, read_mod);
    kith_decode_attributes(decoder, KITH_SECTION_ABSTRACT, file->definition_count, read_abstract);
    kith_decode_attributes(decoder, KITH_SECTION_BUILDERS, file->definition_count, read_builder);
    kith_decode_attributes(decoder, KITH_SECTION_MODES, file->definition_count, read_modes);
    kith_decode_attributes(decoder, KITH_SECTION_FALLBACKS, file->group_count, read_fallback);
    kith_decode_attributes(decoder, KITH_SECTION_CHANGES, file->group_count, read_changes);
    kith_decode_attributes(decoder, KITH_SECTION_DISABLED, decoder->entity_count, read_disabled);
    kith_decode_attributes(decoder, KITH_SECTION_DRAWS, decoder->entity_count, read_draw);
    kith_decode_attributes(decoder, KITH_SECTION_MARKS, decoder->entity_count, read_mark);

    kith_decode_attributes(decoder, KITH_SECTION_LOST, decoder->entity_count, read_lost);
}
