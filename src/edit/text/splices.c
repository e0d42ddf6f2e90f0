#include "edit/text/splices.h"

#include "edit/text/emit.h"

#include <stdlib.h>

typedef struct splicing {
    kith_splices *splices;
    kith_text *text;
    const kith_document *document;
    const char *source;
    kith_manner manner;
    uint32_t used; /* of the text, by the splices so far */
} splicing;

/* Puts the text that was written since the last splice in place of those bytes. */
static void splice(splicing *self, uint32_t start, uint32_t end) {
    const uint32_t length = (uint32_t)self->text->length - self->used;
    const kith_splice made = {start, end, self->used, length, (uint32_t)self->splices->list.count};
    self->text->failed |= !KITH_PUSH(self->text->allocator, &self->splices->list, made);
    self->used += length;
}

static uint32_t skip_spaces(const splicing *self, uint32_t at) {
    return at + (uint32_t)strspn(self->source + at, " \t");
}

static uint32_t back_over_spaces(const splicing *self, uint32_t at) {
    while (at && (self->source[at - 1] == ' ' || self->source[at - 1] == '\t')) {
        at--;
    }
    return at;
}

static bool starts_line(const splicing *self, uint32_t at) {
    at = back_over_spaces(self, at);
    return at == 0 || self->source[at - 1] == '\n';
}

/* Whether no more than a comment follows in the line. */
static bool ends_line(const splicing *self, uint32_t at) {
    const char *rest = self->source + skip_spaces(self, at);
    return !*rest || *rest == '\n' || *rest == '#' || (rest[0] == '/' && rest[1] == '/');
}

static uint32_t next_line(const splicing *self, uint32_t at) {
    at += (uint32_t)strcspn(self->source + at, "\n");
    return at + (self->source[at] == '\n');
}

/* Adds a part as lines beneath the line that holds `at`. */
static void add_lines(splicing *self, const kith_written *part, uint32_t at, uint32_t indent,
                      bool spread, bool comma) {
    at = next_line(self, at);
    const bool unended = self->source[at - 1] != '\n';
    kith_text_add(self->text, unended ? "\n" : "");
    kith_spell_lines(self->text, &self->manner, part, indent, spread);
    kith_text_add(self->text, comma ? "," : "");
    kith_text_add(self->text, unended ? "" : "\n");
    splice(self, at, at);
}

/* Removes the lines from that of `head` to that of `end`. */
static void remove_lines(splicing *self, uint32_t head, uint32_t end) {
    const uint32_t start = back_over_spaces(self, head);
    end = next_line(self, end);
    splice(self, start - (start && self->source[end - 1] != '\n'), end);
}

/* A part that is added takes lines of its own unless the one before it is a mapping on one line. */
static bool spreads_after(const splicing *self, const kith_written *before) {
    return before->was->kind != KITH_NODE_MAPPING || !before->was->count || !before->flow ||
           memchr(self->source + before->start, '\n', before->end - before->start);
}

/* A tag goes with the value that it was for. An anchor stays. */
static uint32_t replaced_from(const splicing *self, const kith_written *node) {
    const uint32_t offset = node->was->offset;
    const bool anchored =
        offset < node->start && memchr(self->source + offset, '&', node->start - offset);
    return offset < node->start && !anchored ? offset : node->start;
}

static void replace_whole(splicing *self, const kith_written *node) {
    const bool block = !kith_node_is_scalar(node->was) && !node->flow;
    const bool in_brackets = node->parent->flow;
    const uint32_t start = replaced_from(self, node);
    const bool blank = node->start == node->end;
    if (blank && node->key && !in_brackets && kith_wants_lines(&self->manner, node)) {
        const uint32_t indent = kith_bytes_into_line(self->source, node->head) + self->manner.step;
        splice(self, start, node->end);
        KITH_EACH_WRITTEN(part, node) {
            add_lines(self, part, node->end, indent, true, false);
        }
        return;
    }
    const bool moves_up = block && node->mark && starts_line(self, node->start);
    kith_text_add(self->text, node->key && !node->mark ? ":" : "");
    kith_text_add(self->text, moves_up || (blank && start == node->start) ? " " : "");
    kith_spell_value(self->text, &self->manner, node, in_brackets,
                     (char)(blank ? 0 : self->source[node->start]));
    if (!moves_up) {
        splice(self, start, node->end);
        return;
    }
    const uint32_t offset = node->was->offset;
    const bool labelled = offset < node->start && !starts_line(self, offset);
    splice(self, node->mark,
           labelled ? offset + (uint32_t)strcspn(self->source + offset, "\n") : node->mark);
    remove_lines(self, labelled ? node->start : offset, node->end);
}

static void splice_node(splicing *self, const kith_written *node);

static void splice_block(splicing *self, const kith_written *node) {
    const uint32_t indent = kith_bytes_into_line(self->source, node->parts->head);
    const kith_written *before = node->parts;
    for (const kith_written *part = node->first; part; part = part->next) {
        before = part->was ? part : before;
        if (!part->was && !part->removed) {
            add_lines(self, part, before->end, indent, spreads_after(self, before), false);
        } else if (part->was && !part->removed) {
            splice_node(self, part);
        } else if (part->was && starts_line(self, part->head)) {
            remove_lines(self, part->head, part->end);
        } else if (part->was) {
            /* It shares its line with a dash, which stays. */
            splice(self, back_over_spaces(self, part->head), part->end);
        }
    }
}

/* Where the comma after a part is; 0 if it has none. */
static uint32_t comma_after(const splicing *self, const kith_written *part) {
    const uint32_t next = kith_skip_blank(self->document, part->end);
    return self->source[next] == ',' ? next : 0;
}

static uint32_t end_with_comma(const splicing *self, const kith_written *part) {
    const uint32_t comma = comma_after(self, part);
    return comma ? comma + 1 : part->end;
}

static bool has_own_lines(const splicing *self, const kith_written *part) {
    return starts_line(self, part->head) && ends_line(self, end_with_comma(self, part));
}

static void remove_from_brackets(splicing *self, const kith_written *part, bool more_follow) {
    uint32_t end = end_with_comma(self, part);
    if (memchr(self->source + part->end, '\n', end - part->end)) {
        /* Its comma starts a later line, and the comments up to there stay. */
        splice(self, end - 1, end);
        end = part->end;
    }
    if (starts_line(self, part->head) && ends_line(self, end)) {
        remove_lines(self, part->head, end);
    } else if (more_follow && !ends_line(self, end)) {
        splice(self, part->head, skip_spaces(self, end));
    } else {
        splice(self,
               starts_line(self, part->head) ? part->head : back_over_spaces(self, part->head),
               end);
    }
}

/* The first part from here on that is added, before any that stays; or NULL. */
static const kith_written *next_added(kith_written *part) {
    part = kith_written_kept(part);
    return part && !part->was ? part : NULL;
}

/* Adds what comes between a part that stays and the next such, and sees to its comma. */
static void continue_after(splicing *self, const kith_written *kept, bool ends_in_comma) {
    const uint32_t comma = comma_after(self, kept);
    const kith_written *added = next_added(kept->next);
    const bool lines = added && has_own_lines(self, kept);
    if (lines && !comma) {
        kith_text_add_char(self->text, ',');
        splice(self, kept->end, kept->end);
    }
    for (; added; added = next_added(added->next)) {
        if (lines) {
            add_lines(self, added, end_with_comma(self, kept),
                      kith_bytes_into_line(self->source, kept->head), spreads_after(self, kept),
                      ends_in_comma || next_added(added->next));
        } else {
            kith_text_add(self->text, ", ");
            kith_spell_part(self->text, &self->manner, added);
            splice(self, kept->end, kept->end);
        }
    }
    if (comma && !lines && !ends_in_comma) {
        splice(self, comma, comma + 1);
    }
}

/* The last of the source's parts that is not removed, or NULL. */
static const kith_written *last_to_stay(const kith_written *node) {
    for (size_t i = node->was->count; i > 0; i--) {
        if (!node->parts[i - 1].removed) {
            return &node->parts[i - 1];
        }
    }
    return NULL;
}

static void splice_brackets(splicing *self, const kith_written *node) {
    const kith_written *last = last_to_stay(node);
    const bool trailing = comma_after(self, &node->parts[node->was->count - 1]) != 0;
    for (const kith_written *part = node->first; part; part = part->next) {
        if (part->was && part->removed) {
            remove_from_brackets(self, part, part < last);
        } else if (part->was) {
            splice_node(self, part);
            continue_after(self, part, part != last || trailing);
        }
    }
}

static void splice_node(splicing *self, const kith_written *node) {
    if (node->key && node->key->replaced) {
        replace_whole(self, node->key);
    }
    if (!node->touched) {
        return;
    }
    /* The pair in `[a: 1]` needs braces once it has company. */
    const bool outgrown =
        node->flow && !strchr("[{", self->source[node->start]) && node->first != node->last;
    if (node->replaced || outgrown || !last_to_stay(node)) {
        replace_whole(self, node);
    } else if (node->flow) {
        splice_brackets(self, node);
    } else {
        splice_block(self, node);
    }
}

static int compare_splices(const void *left_item, const void *right_item) {
    const kith_splice *left = left_item;
    const kith_splice *right = right_item;
    if (left->start != right->start) {
        return left->start < right->start ? -1 : 1;
    }
    if ((left->end == left->start) != (right->end == right->start)) {
        return left->end == left->start ? -1 : 1;
    }
    return left->order < right->order ? -1 : 1;
}

/* Neighbours may both claim the blank between them. */
static void sort_apart(kith_splices *splices) {
    kith_splice *list = splices->list.items;
    if (splices->list.count) {
        qsort(list, splices->list.count, sizeof *list, compare_splices);
    }
    for (size_t i = 1; i < splices->list.count; i++) {
        list[i].start = list[i].start < list[i - 1].end ? list[i - 1].end : list[i].start;
        list[i].end = list[i].end < list[i].start ? list[i].start : list[i].end;
    }
}

void kith_splices_find(kith_splices *splices, const kith_document *document,
                       const kith_written *top) {
    splicing self = {.splices = splices,
                     .text = &splices->text,
                     .document = document,
                     .source = document->source,
                     .manner = kith_manner_of(document, top)};
    KITH_EACH_WRITTEN(root, top) {
        splice_node(&self, root);
    }
    sort_apart(splices);
}

void kith_splices_release(kith_splices *splices) {
    KITH_VECTOR_RELEASE(splices->text.allocator, &splices->list);
    kith_text_release(&splices->text);
}
