/* Collects a frame's quads, and draws each sheet of them in one call. */
#ifndef DEMO_CANVAS_H
#define DEMO_CANVAS_H

#include "atlas.h"

/* Sheets are drawn in order. Those from SHEET_LAYERS on are the schema's Layer values. */
typedef enum SheetName {
    SHEET_ROADS,
    SHEET_LIGHT, /* added to what lies beneath */
    SHEET_LAYERS,
    SHEET_OVERLAY = SHEET_LAYERS + Layer_sky + 1,
    SHEET_COUNT
} SheetName;

typedef struct Sheet {
    SDL_Vertex *vertices;
    size_t count, capacity;
} Sheet;

typedef struct Canvas {
    SDL_Renderer *renderer;
    SDL_Texture *atlas;
    kith_vec2 size; /* of the stage, which is scaled to the window */
    Sheet sheets[SHEET_COUNT];
} Canvas;

bool canvas_open(Canvas *canvas, SDL_Window *window);
void canvas_close(Canvas *canvas);

void canvas_begin(Canvas *canvas, kith_vec2 size, kith_color ground);
void canvas_finish(Canvas *canvas);

/* A sheet that cannot grow leaves these out. */
void canvas_stamp(Canvas *canvas, SheetName sheet, AtlasCell cell, kith_vec2 middle, kith_vec2 size,
                  float degrees, kith_color color);
void canvas_line(Canvas *canvas, SheetName sheet, kith_vec2 from, kith_vec2 to, float width,
                 kith_color color);

/* On the overlay. */
void canvas_box(Canvas *canvas, kith_vec2 corner, kith_vec2 size, kith_color color);

/* Writes the finished frame as a BMP file. False, with SDL's error set, on failure. */
bool canvas_save(const Canvas *canvas, const char *path);

#endif
