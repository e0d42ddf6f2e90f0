#include "base/text/suggest.h"

#include "base/text/utf8.h"

#include <string.h>

enum {
    LONGEST = 128, /* code points; a longer name gets no suggestion */
    CASE_COST = 1,
    EDIT_COST = 16, /* so a wrong case alone is nearer than any other mistake */
    MOST_EDITS = 3
};

typedef struct word {
    size_t length;
    uint32_t letters[LONGEST];
} word;

static bool read_word(const char *text, word *out) {
    out->length = 0;
    for (const char *end = text + strlen(text); text < end; out->length++) {
        if (out->length == LONGEST) {
            return false;
        }
        uint32_t letter = (unsigned char)*text;
        const size_t size = kith_utf8_decode(text, (size_t)(end - text), &letter);
        out->letters[out->length] = letter;
        text += size ? size : 1;
    }
    return true;
}

static uint32_t fold(uint32_t letter) {
    return letter >= 'A' && letter <= 'Z' ? letter + ('a' - 'A') : letter;
}

static size_t least(size_t left, size_t right) {
    return left < right ? left : right;
}

static size_t replacement_cost(uint32_t left, uint32_t right) {
    if (left == right) {
        return 0;
    }
    return fold(left) == fold(right) ? CASE_COST : EDIT_COST;
}

static bool swapped(const word *left, size_t i, const word *right, size_t j) {
    return i > 1 && j > 1 && fold(left->letters[i - 1]) == fold(right->letters[j - 2]) &&
           fold(left->letters[i - 2]) == fold(right->letters[j - 1]);
}

/* Insertions, deletions, replacements and swaps of neighbours. Gives up at `bound`. */
static size_t distance(const word *left, const word *right, size_t bound) {
    size_t rows[3][LONGEST + 1];
    for (size_t j = 0; j <= right->length; j++) {
        rows[0][j] = j * EDIT_COST;
    }
    for (size_t i = 1; i <= left->length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        size_t best = row[0] = i * EDIT_COST;
        for (size_t j = 1; j <= right->length; j++) {
            row[j] =
                least(least(row[j - 1], above[j]) + EDIT_COST,
                      above[j - 1] + replacement_cost(left->letters[i - 1], right->letters[j - 1]));
            if (swapped(left, i, right, j)) {
                row[j] = least(row[j], rows[(i + 1) % 3][j - 2] + EDIT_COST);
            }
            best = least(best, row[j]);
        }
        if (best >= bound) {
            return bound;
        }
    }
    return rows[left->length % 3][right->length];
}

void kith_suggest(kith_suggestion *suggestion, const char *candidate) {
    word typed;
    word offered;
    if (!read_word(suggestion->typed, &typed) || !read_word(candidate, &offered)) {
        return;
    }
    /* One edit in three letters, but never so many that nothing of a name is left. */
    const size_t shorter = least(typed.length, offered.length);
    const size_t longer = typed.length + offered.length - shorter;
    const size_t edits = longer < 2 ? 0 : least(longer < 3 ? 1 : longer / 3, MOST_EDITS);
    if (shorter == 0 || longer - shorter > edits) {
        return;
    }
    const size_t bound = suggestion->best ? least(suggestion->distance + 1, (edits + 1) * EDIT_COST)
                                          : (edits + 1) * EDIT_COST;
    const size_t found = distance(&typed, &offered, bound);
    if (found == 0 || found >= bound) {
        return;
    }
    if (!suggestion->best || found < suggestion->distance ||
        strcmp(candidate, suggestion->best) < 0) {
        suggestion->best = candidate;
        suggestion->distance = found;
    }
}
