#include "draw.h"

enum {
    MAX_BEAMS = 32 /* from one source */
};

static kith_color dimmed(kith_color color, float share) {
    color.a = (uint8_t)((float)color.a * fminf(fmaxf(share, 0), 1));
    return color;
}

static void draw_road(Canvas *canvas, const Lair *lair, kith_vec2 start) {
    const float width = lair->road_width;
    kith_vec2 from = start;
    kith_vec2 to;
    for (size_t i = 0; road_point(lair, start, i, &to); i++, from = to) {
        canvas_line(canvas, SHEET_ROADS, from, to, width, lair->road_color);
        canvas_stamp(canvas, SHEET_ROADS, atlas_shape(Shape_circle, width), to,
                     (kith_vec2){width, width}, 0, lair->road_color);
    }
}

static void draw_roads(Canvas *canvas, const Battle *battle) {
    KITH_LOOP(rows, battle->queries.lairs) {
        const Lair *lairs = KITH_COLUMN(&rows, 0, Lair);
        for (size_t i = 0; i < rows.count; i++) {
            draw_road(canvas, &lairs[i], battle_pose(battle, rows.entities[i]).position);
        }
    }
}

static void draw_beams(Canvas *canvas, const Battle *battle, kith_entity source) {
    kith_entity targets[MAX_BEAMS];
    const size_t count = kith_targets(battle->world, source, battle->is.Powers, targets, MAX_BEAMS);
    const kith_vec2 from = battle_pose(battle, source).position;
    for (size_t i = 0; i < count && i < MAX_BEAMS; i++) {
        const Powers *powers =
            kith_relation_data(battle->world, source, battle->is.Powers, targets[i]);
        canvas_line(canvas, SHEET_LIGHT, from, battle_pose(battle, targets[i]).position,
                    2 * powers->haste, powers->beam);
    }
}

static void draw_sprite(Canvas *canvas, const Battle *battle, kith_entity entity,
                        const Sprite *sprite) {
    const Transform pose = battle_pose(battle, entity);
    const Fade *fade = FIND(battle, entity, Fade);
    const kith_color color = dimmed(sprite->color, fade ? 1 - fade->age / fade->seconds : 1);
    const kith_vec2 size = times(sprite->size, pose.scale);
    const int layer = sprite->layer <= Layer_sky ? (int)sprite->layer : Layer_sky;
    canvas_stamp(canvas, (SheetName)(SHEET_LAYERS + layer),
                 atlas_shape(sprite->shape, fmaxf(size.x, size.y)), pose.position, size, pose.angle,
                 color);
    if (sprite->glow > 0) {
        const float width = 2 * sprite->glow * pose.scale;
        canvas_stamp(canvas, SHEET_LIGHT, atlas_glow(), pose.position, (kith_vec2){width, width}, 0,
                     dimmed(color, 0.8F));
    }
}

void draw_scene(Canvas *canvas, const Battle *battle) {
    static const Stage unlit = {.size = {1280, 720}};
    const Stage *stage = FIND(battle, kith_query_first(battle->queries.stages), Stage);
    stage = stage ? stage : &unlit;
    canvas_begin(canvas, stage->size, stage->ground);
    draw_roads(canvas, battle);
    KITH_LOOP(rows, battle->queries.powers) {
        for (size_t i = 0; i < rows.count; i++) {
            draw_beams(canvas, battle, rows.entities[i]);
        }
    }
    KITH_LOOP(rows, battle->queries.sprites) {
        const Sprite *sprites = KITH_COLUMN(&rows, 0, Sprite);
        for (size_t i = 0; i < rows.count; i++) {
            draw_sprite(canvas, battle, rows.entities[i], &sprites[i]);
        }
    }
}
