#include "document/place.h"

#include "base/text/utf8.h"

#include <string.h>

enum {
    LANDMARK_BYTES = 256
};

typedef struct position {
    uint32_t line, column;
} position;

struct kith_landmarks {
    size_t known;
    position at[];
};

kith_landmarks *kith_landmarks_create(kith_arena *arena, size_t source_length) {
    kith_landmarks *landmarks = kith_arena_allocate(
        arena, sizeof *landmarks + (source_length / LANDMARK_BYTES + 1) * sizeof(position));
    if (landmarks) {
        landmarks->known = 1;
        landmarks->at[0] = (position){1, 1};
    }
    return landmarks;
}

static position advance(position from, const char *text, size_t length) {
    const char *end = text + length;
    for (const char *found; (found = memchr(text, '\n', (size_t)(end - text))); text = found + 1) {
        from = (position){from.line + 1, 1};
    }
    from.column += (uint32_t)kith_utf8_count(text, (size_t)(end - text));
    return from;
}

static position locate(const kith_document *document, size_t offset) {
    kith_landmarks *landmarks = document->landmarks;
    if (!landmarks) {
        return (position){1, 1};
    }
    const size_t nearest = offset / LANDMARK_BYTES;
    for (; landmarks->known <= nearest; landmarks->known++) {
        const size_t last = landmarks->known - 1;
        landmarks->at[last + 1] =
            advance(landmarks->at[last], document->source + last * LANDMARK_BYTES, LANDMARK_BYTES);
    }
    return advance(landmarks->at[nearest], document->source + nearest * LANDMARK_BYTES,
                   offset % LANDMARK_BYTES);
}

/* Moves on within the line by up to `most` code points, and says by how many. */
static uint32_t step_forward(const char **at, const char *end, uint32_t most) {
    uint32_t steps = 0;
    for (; steps < most && *at < end && **at != '\n'; steps++) {
        do {
            ++*at;
        } while (kith_utf8_continues(**at));
    }
    return steps;
}

static const char *step_back(const char *at, uint32_t steps) {
    while (steps) {
        steps -= !kith_utf8_continues(*--at);
    }
    return at;
}

static void cut_source_line(kith_place *place, const char *at, const char *source_end,
                            kith_source_line *source_line) {
    const char *end = at;
    const uint32_t after = step_forward(&end, source_end, KITH_SOURCE_LINE_COLUMNS / 2);
    const uint32_t room = KITH_SOURCE_LINE_COLUMNS - after;
    const uint32_t before = place->column - 1 < room ? place->column - 1 : room;
    step_forward(&end, source_end, room - before);
    const char *start = step_back(at, before);
    memcpy(source_line->text, start, (size_t)(end - start));
    source_line->text[end - start] = '\0';
    place->text = source_line->text;
    place->text_from = place->column - before;
}

kith_place kith_document_place_at(const kith_document *document, size_t offset, size_t span,
                                  kith_source_line *source_line) {
    const char *source = document->source;
    offset = offset < document->source_length ? offset : document->source_length;
    span = span < document->source_length - offset ? span : document->source_length - offset;
    while (kith_utf8_continues(source[offset])) {
        offset--;
    }
    const position found = locate(document, offset);
    const char *end = source + offset;
    const uint32_t length = step_forward(&end, end + span, KITH_SOURCE_LINE_COLUMNS);
    kith_place place = {.file = document->file,
                        .path = document->path,
                        .line = found.line,
                        .column = found.column,
                        .length = length ? length : 1,
                        .text_from = 1,
                        .text = ""};
    if (source_line) {
        cut_source_line(&place, source + offset, source + document->source_length, source_line);
    }
    return place;
}
