#include "atlas.h"

#include <math.h>

enum {
    GLOW = Shape_star + 1, /* the picture after the shapes */
    PICTURES,
    LEVELS = 4, /* each twice as wide as the one before */
    SMALLEST = 12,
    PADDING = 2,
    PITCH = (SMALLEST << (LEVELS - 1)) + 2 * PADDING,
    WIDTH = PICTURES * PITCH,
    HEIGHT = LEVELS * PITCH,
    SAMPLES = 4 /* along each side of a pixel */
};

/* How opaque a picture is at a point from (-1, -1) to (1, 1). Shapes point to the right. */
static float opacity(int picture, float x, float y) {
    const float across = fabsf(x);
    const float down = fabsf(y);
    const float radius = sqrtf(x * x + y * y);
    bool inside = false;
    switch (picture) {
    case GLOW:
        return radius < 1 ? powf(1 - radius, 2.5F) : 0;
    case Shape_ring:
        inside = radius <= 1 && radius >= 0.84F;
        break;
    case Shape_square:
        inside = across <= 1 && down <= 1;
        break;
    case Shape_triangle:
        inside = down <= (1 - x) / 2 && x >= -0.55F - 0.45F * down;
        break;
    case Shape_diamond:
        inside = across + down <= 1;
        break;
    case Shape_hexagon:
        inside = down <= 0.866F && across + 0.577F * down <= 1;
        break;
    case Shape_star:
        inside =
            (y <= 0.5F && 1.732F * across - y <= 1) || (y >= -0.5F && 1.732F * across + y <= 1);
        break;
    default:
        inside = radius <= 1;
    }
    return inside ? 1 : 0;
}

/* Of the pixel whose corner lies that far from the middle of a picture `size` wide. */
static Uint8 coverage(int picture, int size, int x, int y) {
    float sum = 0;
    for (int row = 0; row < SAMPLES; row++) {
        for (int column = 0; column < SAMPLES; column++) {
            sum += opacity(picture, ((float)x + ((float)column + 0.5F) / SAMPLES) * 2 / (float)size,
                           ((float)y + ((float)row + 0.5F) / SAMPLES) * 2 / (float)size);
        }
    }
    return (Uint8)lroundf(sum * 255 / (SAMPLES * SAMPLES));
}

static void paint_cell(SDL_Surface *surface, int picture, int level) {
    const int size = SMALLEST << level;
    const int side = size + 2 * PADDING;
    for (int y = 0; y < side; y++) {
        Uint8 *row = (Uint8 *)surface->pixels + (level * PITCH + y) * surface->pitch;
        for (int x = 0; x < side; x++) {
            row[4 * (picture * PITCH + x) + 3] =
                coverage(picture, size, x - side / 2, y - side / 2);
        }
    }
}

SDL_Texture *atlas_create(SDL_Renderer *renderer) {
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 32, SDL_PIXELFORMAT_RGBA32);
    if (!surface) {
        return NULL;
    }
    SDL_FillRect(surface, NULL, SDL_MapRGBA(surface->format, 255, 255, 255, 0));
    for (int picture = 0; picture < PICTURES; picture++) {
        for (int level = 0; level < LEVELS; level++) {
            paint_cell(surface, picture, level);
        }
    }
    SDL_Texture *texture = SDL_CreateTextureFromSurface(renderer, surface);
    SDL_FreeSurface(surface);
    if (texture) {
        SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
    }
    return texture;
}

static AtlasCell cell_at(int picture, int level, int inset) {
    const int size = SMALLEST << level;
    const int side = size + 2 * PADDING;
    const int left = picture * PITCH;
    const int top = level * PITCH;
    return (AtlasCell){{(float)(left + inset) / WIDTH, (float)(top + inset) / HEIGHT},
                       {(float)(left + side - inset) / WIDTH, (float)(top + side - inset) / HEIGHT},
                       inset ? 1 : (float)side / (float)size};
}

AtlasCell atlas_shape(Shape shape, float pixels) {
    int level = 0;
    while (level < LEVELS - 1 && (float)(SMALLEST << level) < pixels) {
        level++;
    }
    return cell_at(shape <= Shape_star ? (int)shape : Shape_circle, level, 0);
}

AtlasCell atlas_glow(void) {
    return cell_at(GLOW, LEVELS - 1, 0);
}

AtlasCell atlas_solid(void) {
    return cell_at(Shape_square, 0, 2 * PADDING);
}
