#include "canvas.h"

#include "geometry.h"

enum {
    QUAD_VERTICES = 6
};

bool canvas_open(Canvas *canvas, SDL_Window *window) {
    *canvas = (Canvas){.renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC)};
    canvas->atlas = canvas->renderer ? atlas_create(canvas->renderer) : NULL;
    return canvas->atlas != NULL;
}

void canvas_close(Canvas *canvas) {
    for (size_t i = 0; i < SHEET_COUNT; i++) {
        SDL_free(canvas->sheets[i].vertices);
    }
    if (canvas->renderer) {
        SDL_DestroyRenderer(canvas->renderer);
    }
}

void canvas_begin(Canvas *canvas, kith_vec2 size, kith_color ground) {
    canvas->size = size;
    SDL_RenderSetLogicalSize(canvas->renderer, (int)size.x, (int)size.y);
    SDL_SetRenderDrawColor(canvas->renderer, ground.r, ground.g, ground.b, 255);
    SDL_RenderClear(canvas->renderer);
}

void canvas_finish(Canvas *canvas) {
    for (size_t i = 0; i < SHEET_COUNT; i++) {
        Sheet *sheet = &canvas->sheets[i];
        if (sheet->count > 0) {
            SDL_SetTextureBlendMode(canvas->atlas,
                                    i == SHEET_LIGHT ? SDL_BLENDMODE_ADD : SDL_BLENDMODE_BLEND);
            SDL_RenderGeometry(canvas->renderer, canvas->atlas, sheet->vertices, (int)sheet->count,
                               NULL, 0);
        }
        sheet->count = 0;
    }
}

static bool make_room(Sheet *sheet) {
    if (sheet->count + QUAD_VERTICES <= sheet->capacity) {
        return true;
    }
    const size_t capacity = 2 * sheet->capacity + QUAD_VERTICES;
    SDL_Vertex *grown = SDL_realloc(sheet->vertices, capacity * sizeof(SDL_Vertex));
    if (grown) {
        sheet->vertices = grown;
        sheet->capacity = capacity;
    }
    return grown != NULL;
}

void canvas_stamp(Canvas *canvas, SheetName sheet, AtlasCell cell, kith_vec2 middle, kith_vec2 size,
                  float degrees, kith_color color) {
    static const kith_vec2 corners[QUAD_VERTICES] = {{-1, -1}, {1, -1}, {1, 1},
                                                     {-1, -1}, {1, 1},  {-1, 1}};
    Sheet *target = &canvas->sheets[sheet];
    if (!make_room(target)) {
        return;
    }
    const kith_vec2 reach = turned((kith_vec2){cell.margin / 2, 0}, degrees);
    const kith_vec2 across = times(reach, size.x);
    const kith_vec2 down = times((kith_vec2){-reach.y, reach.x}, size.y);
    for (size_t i = 0; i < QUAD_VERTICES; i++) {
        const kith_vec2 corner = corners[i];
        const kith_vec2 point = plus(middle, plus(times(across, corner.x), times(down, corner.y)));
        target->vertices[target->count++] = (SDL_Vertex){
            {point.x, point.y},
            {color.r, color.g, color.b, color.a},
            {corner.x < 0 ? cell.from.x : cell.to.x, corner.y < 0 ? cell.from.y : cell.to.y}};
    }
}

void canvas_line(Canvas *canvas, SheetName sheet, kith_vec2 from, kith_vec2 to, float width,
                 kith_color color) {
    canvas_stamp(canvas, sheet, atlas_shape(Shape_square, width), between(from, to, 0.5F),
                 (kith_vec2){distance(from, to), width}, heading(from, to), color);
}

void canvas_box(Canvas *canvas, kith_vec2 corner, kith_vec2 size, kith_color color) {
    canvas_stamp(canvas, SHEET_OVERLAY, atlas_solid(), plus(corner, times(size, 0.5F)), size, 0,
                 color);
}

bool canvas_save(const Canvas *canvas, const char *path) {
    int width = 0;
    int height = 0;
    SDL_GetRendererOutputSize(canvas->renderer, &width, &height);
    SDL_Surface *shot = SDL_CreateRGBSurfaceWithFormat(0, width, height, 24, SDL_PIXELFORMAT_RGB24);
    const bool saved = shot &&
                       SDL_RenderReadPixels(canvas->renderer, NULL, SDL_PIXELFORMAT_RGB24,
                                            shot->pixels, shot->pitch) == 0 &&
                       SDL_SaveBMP(shot, path) == 0;
    SDL_FreeSurface(shot);
    return saved;
}
