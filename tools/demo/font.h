/* A small fixed-width font. It draws ASCII, and a box for any other character. */
#ifndef DEMO_FONT_H
#define DEMO_FONT_H

#include "canvas.h"

/* In pixels of the stage. */
enum {
    FONT_ADVANCE = 12,
    FONT_LINE = 22
};

/* Characters in UTF-8 text. */
size_t font_length(const char *text);

/* Draws at most `limit` characters on the overlay, and returns the rest of the text. */
const char *font_draw(Canvas *canvas, kith_vec2 corner, const char *text, size_t limit,
                      kith_color color);

#endif
