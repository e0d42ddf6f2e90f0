#include "world/storage/selection.h"

#include "world/storage/rows.h"
#include "world/storage/sparse.h"

#include <stdlib.h>

void kith_selection_init(kith_selection *selection, const kith_term *terms, size_t count,
                         uint32_t others) {
    *selection = (kith_selection){.term_count = (uint32_t)count, .others = others, .pages_seen = 1};
    for (size_t i = 0; i < count; i++) {
        selection->components[i] = others >> i & 1 ? (kith_component){0} : terms[i].component;
        selection->all |= (uint32_t)(terms[i].match == KITH_MATCH_ALL) << i;
        selection->none |= (uint32_t)(terms[i].match == KITH_MATCH_NONE) << i;
        selection->any |= (uint32_t)(terms[i].match == KITH_MATCH_ANY) << i;
    }
}

void kith_selection_forget(kith_world *world, kith_selection *selection) {
    selection->pages_seen = 1;
    KITH_VECTOR_RELEASE(&world->allocator, &selection->matches);
    KITH_VECTOR_RELEASE(&world->allocator, &selection->match_of_page);
}

void kith_selection_keep_pages(kith_selection *selection, uint32_t count) {
    const size_t stride = selection->term_count + 1;
    while (selection->matches.count &&
           selection->matches.items[selection->matches.count - stride] >= count) {
        selection->matches.count -= stride;
    }
    selection->pages_seen = selection->pages_seen < count ? selection->pages_seen : count;
    if (selection->match_of_page.count > count) {
        selection->match_of_page.count = count;
    }
}

size_t kith_selection_bytes(const kith_selection *selection) {
    return (selection->matches.capacity + selection->match_of_page.capacity) * sizeof(uint32_t);
}

/* Whether one of its entities can match. */
static bool admits(const kith_selection *selection, const kith_archetype *archetype) {
    return kith_selection_satisfied(selection, kith_selection_terms_in(selection, archetype) |
                                                   kith_selection_hoped_for(selection) |
                                                   (selection->sparse & ~selection->none));
}

static bool add_match(kith_world *world, kith_selection *selection, uint32_t number) {
    if (!KITH_RESERVE(&world->allocator, &selection->matches, selection->term_count + 1)) {
        return false;
    }
    const kith_page *page = kith_page_at(&world->storage, number);
    selection->matches.items[selection->matches.count++] = number;
    for (uint32_t i = 0; i < selection->term_count; i++) {
        const uint32_t column = kith_column_of(page->archetype, selection->components[i]);
        const uint32_t without_data =
            column == KITH_NO_COLUMN ? KITH_OFFSET_ABSENT : KITH_OFFSET_TAG;
        selection->matches.items[selection->matches.count++] =
            column < page->archetype->data_count ? page->offsets[column] : without_data;
    }
    return true;
}

/* The required component that the fewest archetypes have, if those are few; else null. */
static kith_component rarest_component(const kith_storage *storage,
                                       const kith_selection *selection) {
    kith_component rarest = {0};
    size_t fewest = storage->archetypes.count / 4;
    for (uint32_t i = 0; i < selection->term_count; i++) {
        const kith_holders *holders = kith_holders_of(storage, selection->components[i]);
        const size_t count = holders ? holders->archetype_count : 0;
        if ((selection->all & ~selection->others & ~selection->sparse) >> i & 1 && count < fewest) {
            rarest = selection->components[i];
            fewest = count;
        }
    }
    return rarest;
}

static int compare_pages(const void *left_item, const void *right_item) {
    const uint32_t left = *(const uint32_t *)left_item;
    const uint32_t right = *(const uint32_t *)right_item;
    return left < right ? -1 : left > right;
}

/* All the matches at once, from the archetypes that have that component. */
static bool match_holders(kith_world *world, kith_selection *selection, kith_component component) {
    const kith_storage *storage = &world->storage;
    for (const kith_archetype *holder = NULL;
         (holder = kith_next_holder(storage, component, holder));) {
        for (uint32_t number = admits(selection, holder) ? holder->first : 0; number;
             number = kith_page_at(storage, number)->next) {
            if (!add_match(world, selection, number)) {
                selection->matches.count = 0;
                return false;
            }
        }
    }
    const size_t stride = selection->term_count + 1;
    if (selection->matches.count) {
        qsort(selection->matches.items, selection->matches.count / stride,
              stride * sizeof(uint32_t), compare_pages);
    }
    selection->pages_seen = (uint32_t)storage->pages.count;
    return true;
}

static bool match_new_pages(kith_world *world, kith_selection *selection) {
    const kith_storage *storage = &world->storage;
    const kith_component rarest =
        selection->pages_seen == 1 ? rarest_component(storage, selection) : (kith_component){0};
    if (rarest.index) {
        return match_holders(world, selection, rarest);
    }
    for (; selection->pages_seen < storage->pages.count; selection->pages_seen++) {
        if (admits(selection, kith_page_at(storage, selection->pages_seen)->archetype) &&
            !add_match(world, selection, selection->pages_seen)) {
            return false;
        }
    }
    return true;
}

static bool index_matches(kith_world *world, kith_selection *selection) {
    const size_t known = selection->match_of_page.count;
    const size_t extra = selection->pages_seen - known;
    if (!KITH_RESERVE(&world->allocator, &selection->match_of_page, extra)) {
        return false;
    }
    memset(selection->match_of_page.items + known, 0, extra * sizeof(uint32_t));
    selection->match_of_page.count += extra;
    const size_t stride = selection->term_count + 1;
    for (size_t end = selection->matches.count;
         end && selection->matches.items[end - stride] >= known; end -= stride) {
        selection->match_of_page.items[selection->matches.items[end - stride]] =
            (uint32_t)(end - stride + 1);
    }
    return true;
}

bool kith_selection_update(kith_world *world, kith_selection *selection) {
    const kith_storage *storage = &world->storage;
    uint32_t sparse = selection->type_epoch == storage->type_epoch ? selection->sparse : 0;
    for (uint32_t i = 0; selection->type_epoch != storage->type_epoch && i < selection->term_count;
         i++) {
        const kith_component_type *type =
            kith_component_type_of(storage->types, selection->components[i]);
        sparse |= (uint32_t)(type && kith_is_sparse(type)) << i;
        selection->sizes[i] = type ? type->info.size : 0;
    }
    if (selection->epoch != storage->epoch || selection->sparse != sparse) {
        selection->pages_seen = 1;
        selection->matches.count = selection->match_of_page.count = 0;
    }
    selection->epoch = storage->epoch;
    selection->type_epoch = storage->type_epoch;
    selection->sparse = sparse;
    selection->by_row = sparse || selection->disabled == KITH_DISABLED_ONLY;
    return (selection->pages_seen == storage->pages.count || match_new_pages(world, selection)) &&
           (!(sparse || selection->listed) || index_matches(world, selection));
}
