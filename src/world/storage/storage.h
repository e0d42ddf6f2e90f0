/* The storage interface: where entities and their data and tags are kept. With the headers that it
 * brings in, this is all that other folders use. It runs no hook but the move hook, sends no
 * message, and knows nothing of trees, pairs or UIDs.
 *
 * A function that gives a kith_status has reported its failure, and has then changed nothing.
 * Values are bytes here: building and destroying them is the caller's work. */
#ifndef KITH_WORLD_STORAGE_STORAGE_H
#define KITH_WORLD_STORAGE_STORAGE_H

#include "world/storage/changes.h"
#include "world/storage/clone_row.h"
#include "world/storage/hiding.h"
#include "world/storage/rewind.h"
#include "world/storage/route.h"
#include "world/storage/rows.h"
#include "world/storage/runs.h"
#include "world/storage/sparse.h"

/* The storage as a whole. */

bool kith_storage_init(kith_world *world);
void kith_storage_release(kith_world *world);

typedef void (*kith_destructor)(kith_world *world, const kith_component_type *type, void *value,
                                kith_entity entity);

/* Makes every entity dead, and then hands over each value that needs cleaning up. */
void kith_storage_clear(kith_world *world, kith_destructor destroy);

/* After component types have changed. No entity has one whose size has. */
void kith_storage_refresh(kith_world *world);

/* Whether some entity has the component. */
bool kith_storage_holds(const kith_world *world, kith_component component);

/* Whether it has, or has had, a place for the component. */
bool kith_storage_knows(const kith_world *world, kith_component component);

/* Each value of a component, until `visit` gives false. Nothing may be deferring. */
typedef bool (*kith_value_visitor)(kith_entity entity, void *value, void *context);
void kith_storage_visit(const kith_world *world, kith_component component, kith_value_visitor visit,
                        void *context);

/* Two live entities that have it, as far as there are any. */
void kith_storage_find_two(const kith_world *world, kith_component component, kith_entity found[2]);

/* Ends every image. */
void kith_storage_shrink(kith_world *world);

/* Adds the storage's part. */
void kith_storage_measure(const kith_world *world, kith_world_stats *stats);

kith_component_stats kith_storage_measure_component(const kith_world *world,
                                                    kith_component component);

/* The first broken rule, or NULL. */
const char *kith_storage_validate(const kith_world *world);

/* Entities. Unless it says otherwise, a function takes one that is alive or pending. */

/* Of any handle, and of a NULL world. */
static KITH_INLINE bool kith_is_alive(const kith_world *world, kith_entity entity);

/* Of one that is not forgotten yet. */
static inline bool kith_storage_has_died(const kith_world *world, kith_entity entity);

static inline size_t kith_storage_alive(const kith_world *world);

/* To visit all entities: the live one with that index or null, for each index below the limit. */
static inline uint32_t kith_storage_limit(const kith_world *world);
static inline kith_entity kith_storage_entity(const kith_world *world, uint32_t index);

/* No index reaches this until more room is reserved. */
static inline size_t kith_storage_index_room(const kith_world *world);

static inline kith_static_id kith_storage_origin(const kith_world *world, kith_entity entity);
static inline void kith_storage_set_origin(kith_world *world, kith_entity entity,
                                           kith_static_id origin);

/* A component's value, or NULL if the entity lacks it. A tag's is the world's `nothing`. */
static KITH_INLINE const void *kith_storage_read(const kith_world *world, kith_entity entity,
                                                 kith_component component);
static KITH_INLINE void *kith_storage_write(const kith_world *world, kith_entity entity,
                                            kith_component component);

/* The same for the game's own gets, which it makes faster the next time. */
void *kith_storage_get(kith_world *world, kith_entity entity, kith_component component);

/* An entity's components, in an order that depends only on which they are:
 *
 *     for (kith_component_cursor each = kith_components_begin(world, entity);
 * kith_components_next(&each);) */
typedef struct kith_component_cursor {
    kith_component component;
    void *value;
    const kith_world *world; /* the rest is private */
    kith_entity entity;
    kith_location location;
    uint32_t next;
    const kith_sparse_set *set;
} kith_component_cursor;

static inline kith_component_cursor kith_components_begin(const kith_world *world,
                                                          kith_entity entity);
static inline bool kith_components_next(kith_component_cursor *cursor);

/* Two entities have the same components if they have the same key, and the same ones beyond it. A
 * key lasts until a component is added or removed. */
static inline kith_component_cursor kith_components_beyond_key(const kith_world *world,
                                                               kith_entity entity);
static inline uint32_t kith_components_key(const kith_world *world, kith_entity entity);

/* Deferring. Meanwhile no row moves: each change takes effect at once, with new values kept aside
 * and the memory reserved that moving the rows will need. So ending cannot fail. */

static inline bool kith_is_deferring(const kith_world *world);
static inline void kith_defer_begin(kith_world *world);

/* Moves the rows if this ends the outermost. */
static inline void kith_defer_end(kith_world *world);

/* Memory that lasts until then; NULL when it runs out. */
void *kith_defer_allocate(kith_world *world, size_t count, size_t size);

/* Releases a block that the game may still point into: at once, or when deferring ends. Its first
 * bytes are overwritten with a pointer. */
void kith_defer_release(kith_world *world, void *block_or_null);

/* New entities. */

typedef struct kith_image_extra {
    kith_sparse_set *set;
    char *bytes;
} kith_image_extra;

/* A set of components with a first value for each. Good until the world's epoch changes. */
typedef struct kith_image {
    kith_archetype *archetype; /* all are private */
    char *bytes;
    const kith_image_extra *sparse; /* ends with one without a set; NULL if there are none */
} kith_image;

/* Of distinct data and tags, with zeroed values that lie in the arena. */
kith_status kith_image_make(kith_world *world, kith_arena *arena, const kith_component *components,
                            size_t count, kith_image *out);
kith_image kith_image_empty(const kith_world *world);

/* NULL if the image lacks the component. */
void *kith_image_value(const kith_world *world, const kith_image *image, kith_component component);

/* Makes room for that many more handles; if `exact`, for no more than that. */
static inline kith_status kith_storage_reserve_handles(kith_world *world, size_t count, bool exact);

/* After their handles, makes room for that many entities of an image, and keeps it from others
 * until it is freed. Several images may share their room, so reserve for all that are needed
 * together, and then free all. */
kith_status kith_image_reserve(kith_world *world, const kith_image *image, size_t count);
void kith_image_free_room(const kith_image *image, size_t count);

/* The game asked for its room, so sweeps leave that though it is empty. */
void kith_image_keep_room(const kith_image *image);

/* A live entity at once; null if that needs more room, or the storage is deferring. */
static KITH_INLINE kith_entity kith_storage_try_append(kith_world *world, const kith_image *image,
                                                       kith_static_id origin);

/* Neighbouring new entities, whose values for each component make an array. */
typedef struct kith_run {
    const kith_entity *entities;
    size_t count;
    const kith_page *page; /* private */
} kith_run;

/* Of a component that they have, with data and not sparse. */
void *kith_run_values(const kith_run *run, kith_component component);

/* `before` counts those of earlier runs. */
typedef void (*kith_run_visitor)(const kith_run *run, size_t before, void *context);

/* Many live entities, for which there is room, while not deferring. */
void kith_storage_append(kith_world *world, const kith_image *image, kith_static_id origin,
                         size_t count, kith_run_visitor visit, void *context);

/* A pending entity has its handle and its values, but is not alive until it is committed. Deferring
 * neither starts nor ends meanwhile. Cancel in reverse order to leave the rows as they were. */
static KITH_INLINE kith_status kith_entity_prepare(kith_world *world, const kith_image *image,
                                                   kith_static_id origin, kith_entity *entity);
static inline void kith_entity_commit(kith_world *world, kith_entity entity);
void kith_storage_cancel(kith_world *world, kith_entity entity);

/* Changing an entity's components. */

/* Each does it at once, to any handle, or gives NULL or false if it takes more than moving a row.
 * Adding copies the value if there is one, and gives the component. */
static KITH_INLINE void *kith_storage_try_add(kith_world *world, kith_entity entity,
                                              kith_component component, const void *value_or_null);
static KITH_INLINE bool kith_storage_try_remove(kith_world *world, kith_entity entity,
                                                kith_component component);

/* One component that comes or goes. One whose layout changes does both. */
typedef struct kith_move_part {
    kith_component component;
    bool added;
    void *value; /* set by preparing: the room to build it in, or the value to destroy */
} kith_move_part;

typedef struct kith_move {
    kith_entity entity;
    kith_location to; /* the rest is private; without an archetype if the row stays */
    char **staged_before;
    const kith_move_part *parts;
    size_t count;
} kith_move;

/* The same for any number of components, in two steps, while deferring. An entity has at most one
 * prepared move, and its parts must last as long. Their values stay where they are until deferring
 * ends. */
kith_status kith_move_prepare(kith_world *world, kith_entity entity, kith_move_part *parts,
                              size_t count, kith_move *move);
void kith_move_commit(kith_world *world, const kith_move *move);
void kith_move_cancel(kith_world *world, const kith_move *move);

/* Should other changes come between preparing and committing: whether they have left the live
 * entity's row alone. If not, the move can only be cancelled. */
bool kith_move_is_current(const kith_world *world, const kith_move *move);

/* A new layout for some components, while deferring: until it ends, moves go by `types`. Every
 * entity with a retyped component must then move, losing it and gaining it again if it stays. */
typedef struct kith_relayout {
    size_t archetype_count; /* both are private */
    uint32_t set_serial;
} kith_relayout;

kith_relayout kith_relayout_begin(kith_world *world, const kith_component_table *types);
void kith_relayout_retype(kith_world *world, kith_component component);
void kith_relayout_end(kith_world *world, kith_relayout relayout, bool committed);

/* Removing live entities. */

/* At once; false if it has values to clean up, or the storage is deferring. */
static KITH_INLINE bool kith_storage_try_despawn(kith_world *world, kith_entity entity);

/* Makes it dead, hands over each value that needs cleaning up, and takes its row. Its index goes to
 * no other entity before kith_storage_forget, which must come before deferring ends. */
void kith_storage_remove(kith_world *world, kith_entity entity, kith_destructor destroy);
void kith_storage_forget(kith_world *world, kith_entity entity);

#include "world/storage/inline.h"

#endif
