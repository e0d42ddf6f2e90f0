#include "font.h"

enum {
    GLYPH_WIDTH = 5,
    GLYPH_HEIGHT = 9,
    GLYPHS_IN_BAND = 12,
    DOT = FONT_ADVANCE / (GLYPH_WIDTH + 1),
    UNKNOWN = 127
};

/* The characters from the space on, with the box last. */
static const char bands[][GLYPH_HEIGHT][GLYPHS_IN_BAND * (GLYPH_WIDTH + 1)] = {
    {
        "        #    # #   # #    #   ##  #  ##     #      #   #               ",
        "        #    # #   # #   #### ##  # #  #    #     #     #     #     #  ",
        "        #    # #  ##### # #      #  # #     #    #       #  # # #   #  ",
        "        #          # #   ###    #    #           #       #   ###  #####",
        "        #         #####   # #  #    # # #        #       #  # # #   #  ",
        "                   # #  ####  #  ## #  #          #     #     #     #  ",
        "        #          # #    #   #  ##  ## #          #   #               ",
        "                                                                       ",
        "                                                                       ",
    },
    {
        "                      #  ###    #    ###   ###     #  #####  ###  #####",
        "                      # #   #  ##   #   # #   #   ##  #     #         #",
        "                     #  #  ##   #       #     #  # #  ####  #        # ",
        "       ###          #   # # #   #     ##    ##  #  #      # ####    #  ",
        "                   #    ##  #   #    #        # #####     # #   #   #  ",
        "  #               #     #   #   #   #     #   #    #  #   # #   #   #  ",
        "  #           #   #      ###   ###  #####  ###     #   ###   ###    #  ",
        " #                                                                     ",
        "                                                                       ",
    },
    {
        " ###   ###                                 ###   ###   ###  ####   ### ",
        "#   # #   #                #         #    #   # #   # #   # #   # #   #",
        "#   # #   #   #     #     #   #####   #       # # ### #   # #   # #    ",
        " ###   ####              #             #     #  # # # ##### ####  #    ",
        "#   #     #               #   #####   #     #   # ### #   # #   # #    ",
        "#   #     #         #      #         #          #     #   # #   # #   #",
        " ###   ###    #     #                       #    ###  #   # ####   ### ",
        "                   #                                                   ",
        "                                                                       ",
    },
    {
        "####  ##### #####  ###  #   #  ###      # #   # #     #   # #   #  ### ",
        "#   # #     #     #   # #   #   #       # #  #  #     ## ## ##  # #   #",
        "#   # #     #     #     #   #   #       # # #   #     # # # # # # #   #",
        "#   # ####  ####  #  ## #####   #       # ##    #     # # # #  ## #   #",
        "#   # #     #     #   # #   #   #   #   # # #   #     #   # #   # #   #",
        "#   # #     #     #   # #   #   #   #   # #  #  #     #   # #   # #   #",
        "####  ##### #      #### #   #  ###   ###  #   # ##### #   # #   #  ### ",
        "                                                                       ",
        "                                                                       ",
    },
    {
        "####   ###  ####   ###  ##### #   # #   # #   # #   # #   # #####  ### ",
        "#   # #   # #   # #   #   #   #   # #   # #   # #   # #   #     #  #   ",
        "#   # #   # #   # #       #   #   # #   # #   #  # #   # #     #   #   ",
        "####  #   # ####   ###    #   #   # #   # # # #   #     #     #    #   ",
        "#     # # # #  #      #   #   #   #  # #  # # #  # #    #    #     #   ",
        "#     #  #  #   # #   #   #   #   #  # #  ## ## #   #   #   #      #   ",
        "#      ## # #   #  ###    #    ###    #   #   # #   #   #   #####  ### ",
        "                                                                       ",
        "                                                                       ",
    },
    {
        "#      ###    #          #          #               #         ###      ",
        "#        #   # #          #         #               #        #         ",
        " #       #  #   #              ###  ####   ####  ####  ###  ####   ####",
        "  #      #                        # #   # #     #   # #   #  #    #   #",
        "   #     #                     #### #   # #     #   # #####  #    #   #",
        "    #    #                    #   # #   # #     #   # #      #    #   #",
        "    #  ###                     #### ####   ####  ####  ####  #     ####",
        "                  #####                                               #",
        "                                                                   ### ",
    },
    {
        "#       #      #  #      ##                                            ",
        "#                 #       #                                            ",
        "####   ##     ##  #  #    #   ####  ####   ###  ####   #### # ###  ####",
        "#   #   #      #  # #     #   # # # #   # #   # #   # #   # ##    #    ",
        "#   #   #      #  ###     #   # # # #   # #   # #   # #   # #      ### ",
        "#   #   #      #  #  #    #   # # # #   # #   # #   # #   # #         #",
        "#   #  ###     #  #   #  ###  # # # #   #  ###  ####   #### #     #### ",
        "            #  #                                #         #            ",
        "             ##                                 #         #            ",
    },
    {
        " #                                           ##   #   ##               ",
        " #                                          #     #     #         #####",
        "####  #   # #   # #   # #   # #   # #####   #     #     #    #    #   #",
        " #    #   # #   # # # #  # #  #   #    #   #      #      #  # # # #   #",
        " #    #   #  # #  # # #   #   #   #   #     #     #     #      #  #   #",
        " #    #   #  # #  # # #  # #  #   #  #      #     #     #         #   #",
        "  ###  ####   #    # #  #   #  #### #####    ##   #   ##          #####",
        "                                  #               #                    ",
        "                               ###                                     ",
    },
};

static const char *next_character(const char *text) {
    do {
        text++;
    } while (((unsigned char)*text & 0xc0) == 0x80);
    return text;
}

size_t font_length(const char *text) {
    size_t length = 0;
    for (; *text; text = next_character(text)) {
        length++;
    }
    return length;
}

static void draw_glyph(Canvas *canvas, kith_vec2 corner, unsigned char character,
                       kith_color color) {
    const int index = (character >= ' ' && character < UNKNOWN ? character : UNKNOWN) - ' ';
    for (int y = 0; y < GLYPH_HEIGHT; y++) {
        const char *dots =
            &bands[index / GLYPHS_IN_BAND][y][index % GLYPHS_IN_BAND * (GLYPH_WIDTH + 1)];
        for (int x = 0; x < GLYPH_WIDTH; x++) {
            if (dots[x] == '#') {
                const kith_vec2 place = {corner.x + (float)(x * DOT), corner.y + (float)(y * DOT)};
                canvas_box(canvas, place, (kith_vec2){DOT, DOT}, color);
            }
        }
    }
}

const char *font_draw(Canvas *canvas, kith_vec2 corner, const char *text, size_t limit,
                      kith_color color) {
    for (; *text && limit > 0; text = next_character(text), limit--) {
        draw_glyph(canvas, corner, *text == '\t' ? ' ' : (unsigned char)*text, color);
        corner.x += FONT_ADVANCE;
    }
    return text;
}
