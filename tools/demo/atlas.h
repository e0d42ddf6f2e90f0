/* One texture with every shape, each at several sizes so that small ones stay smooth. */
#ifndef DEMO_ATLAS_H
#define DEMO_ATLAS_H

#include "components.h"

#include <SDL.h>

typedef struct AtlasCell {
    SDL_FPoint from, to; /* texture coordinates */
    float margin;        /* the cell's width over the picture's */
} AtlasCell;

/* NULL, with SDL's error set, on failure. */
SDL_Texture *atlas_create(SDL_Renderer *renderer);

/* A shape that the schema gained after this program was built is a circle. */
AtlasCell atlas_shape(Shape shape, float pixels);
AtlasCell atlas_glow(void);

/* A cell that is opaque to its edges. */
AtlasCell atlas_solid(void);

#endif
