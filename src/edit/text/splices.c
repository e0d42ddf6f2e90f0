#include "edit/text/splices.h"

#include "edit/text/emit.h"

#include <stdlib.h>

typedef struct splicing {
    kith_splices *splices;
    kith_text *text;
    const kith_document *document;
    const char *source;
    kith_manner manner;
    uint32_t used;                  /* of the text, by the splices so far */
    const kith_written *last_block; /* the `|` or `>` scalar that is the last value to stay */
    uint32_t deeper;                /* by how much the present node's lines are being indented */
    bool ended_last_line;           /* the source's had no end, and has been given one */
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
    self->ended_last_line |= unended;
    kith_text_add(self->text, unended ? "\n" : "");
    kith_spell_lines(self->text, &self->manner, part, indent + self->deeper, spread);
    kith_text_add(self->text, comma ? "," : "");
    kith_text_add(self->text, unended ? "" : "\n");
    splice(self, at, at);
}

/* Removes the lines from that of `head` to that of `end`. A file without a last line end stays so,
 * unless the line end before them is part of a block's text. */
static void remove_lines(splicing *self, uint32_t head, uint32_t end) {
    const uint32_t start = back_over_spaces(self, head);
    end = next_line(self, end);
    splice(self, start - (start && self->source[end - 1] != '\n' && !self->last_block), end);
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

static bool is_block_scalar(const splicing *self, const kith_written *node) {
    return kith_node_is_scalar(node->was) && node->start < node->end &&
           strchr("|>", self->source[node->start]);
}

static bool has_brackets(const splicing *self, const kith_written *node) {
    return node->flow && strchr("[{", self->source[node->start]);
}

/* The comment after a value's `|`, `>` or opening bracket is about all of it, so it outlasts the
 * value's lines. Within brackets it moves up a line, since a comma may have to follow the value. */
static void keep_heading(splicing *self, const kith_written *node) {
    if (!is_block_scalar(self, node) && !has_brackets(self, node)) {
        return;
    }
    const char *opener = self->source + node->start;
    const uint32_t gap = node->start + (node->flow ? 1 : (uint32_t)strcspn(opener, " \t\n"));
    const uint32_t comment = skip_spaces(self, gap);
    const uint32_t end = comment + (uint32_t)strcspn(self->source + comment, "\n");
    if (comment == end || end > node->end || !ends_line(self, gap)) {
        return;
    }
    if (!node->parent->flow) {
        kith_text_add(self->text, gap == comment ? " " : "");
        kith_text_add_bytes(self->text, self->source + gap, end - gap);
        splice(self, node->end, node->end);
        return;
    }
    const uint32_t line = node->start - kith_bytes_into_line(self->source, node->start);
    kith_text_add_bytes(self->text, self->source + line, skip_spaces(self, line) - line);
    kith_text_add_bytes(self->text, self->source + comment, end + 1 - comment);
    splice(self, line, line);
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
        keep_heading(self, node);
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
    for (const kith_written *part = node->parts; part; part = part->next) {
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

/* Writes the comma after a part, and returns where it goes. It must not touch a bare colon. */
static uint32_t add_comma(splicing *self, const kith_written *part) {
    const bool bare = part->mark == part->end && !part->replaced;
    const char *rest = self->source + part->end;
    const bool spaced = bare && rest[0] == ' ' && rest[1] && strchr(",]}", rest[1]);
    kith_text_add(self->text, bare && !spaced ? " ," : ",");
    return part->end + spaced;
}

/* Writes the added parts from this one on, on one line. */
static void spell_added(splicing *self, const kith_written *added) {
    for (; added; added = next_added(added->next)) {
        kith_spell_part(self->text, &self->manner, added);
        kith_text_add(self->text, next_added(added->next) ? ", " : "");
    }
}

/* Adds what comes between a part that stays and the next such, and sees to its comma. */
static void continue_after(splicing *self, const kith_written *kept, bool ends_in_comma) {
    const uint32_t comma = comma_after(self, kept);
    const kith_written *added = next_added(kept->next);
    const bool lines = added && has_own_lines(self, kept);
    if (added && !(lines && comma)) {
        const uint32_t at = add_comma(self, kept);
        kith_text_add(self->text, lines ? "" : " ");
        spell_added(self, lines ? NULL : added);
        splice(self, at, at);
    }
    for (; lines && added; added = next_added(added->next)) {
        add_lines(self, added, end_with_comma(self, kept),
                  kith_bytes_into_line(self->source, kept->head), spreads_after(self, kept),
                  ends_in_comma || next_added(added->next));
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

/* Whether a comment stands within the brackets, before a part or before their end. */
static bool holds_comment(const splicing *self, const kith_written *node) {
    uint32_t at = node->start + 1;
    for (size_t i = 0; i <= node->was->count; i++) {
        at += (uint32_t)strspn(self->source + at, " \t\n,");
        if (kith_skip_blank(self->document, at) != at) {
            return true;
        }
        at = i < node->was->count ? node->parts[i].end : at;
    }
    return false;
}

/* For brackets in which no part stays, but comments may. What is added comes after those. */
static void refill_brackets(splicing *self, const kith_written *node) {
    for (size_t i = 0; i < node->was->count; i++) {
        remove_from_brackets(self, &node->parts[i], false);
    }
    const uint32_t closer = node->end - 1;
    const kith_written *added = next_added(node->first);
    if (!starts_line(self, closer)) {
        spell_added(self, added);
        splice(self, closer, closer);
        return;
    }
    const uint32_t indent = kith_bytes_into_line(self->source, closer);
    for (; added; added = next_added(added->next)) {
        add_lines(self, added, closer - indent - 1, indent + self->manner.step, true,
                  next_added(added->next) != NULL);
    }
}

/* Whether a splice from the `first` on takes that byte away. */
static bool is_spliced(const splicing *self, size_t first, uint32_t at) {
    const kith_splice *list = self->splices->list.items;
    while (first < self->splices->list.count && (at < list[first].start || at >= list[first].end)) {
        first++;
    }
    return first < self->splices->list.count;
}

static void wrap_block(splicing *self, const kith_written *inner) {
    const uint32_t head = inner->parts->head;
    const uint32_t top = next_line(self, inner->mark);
    const int indent = (int)(kith_bytes_into_line(self->source, head) + self->deeper);
    kith_text_format(self->text, "%*s", indent, "");
    kith_spell_value(self->text, &self->manner, inner->key, false, 0);
    kith_text_add(self->text, ":\n");
    splice(self, top, top);
    const size_t first = self->splices->list.count;
    self->deeper += self->manner.step;
    splice_node(self, inner);
    self->deeper -= self->manner.step;
    for (uint32_t line = top; line < inner->end; line = next_line(self, line)) {
        if (self->source[line] != '\n' && !is_spliced(self, first, line)) {
            kith_text_format(self->text, "%*s", (int)self->manner.step, "");
            splice(self, line, line);
        }
    }
}

static void wrap_brackets(splicing *self, const kith_written *inner) {
    kith_text_add_char(self->text, '{');
    kith_spell_value(self->text, &self->manner, inner->key, true, 0);
    kith_text_add(self->text, ": ");
    splice(self, inner->start, inner->start);
    splice_node(self, inner);
    kith_text_add_char(self->text, '}');
    splice(self, inner->end, inner->end);
}

static void splice_wrapped(splicing *self, const kith_written *node) {
    const kith_written *inner = node->first;
    const bool stays =
        inner == node->last && !inner->removed && !inner->replaced && last_to_stay(inner);
    if (stays && has_brackets(self, node)) {
        wrap_brackets(self, inner);
    } else if (stays && !node->flow && starts_line(self, inner->parts->head)) {
        wrap_block(self, inner);
    } else {
        replace_whole(self, node);
    }
}

/* The start of the line that holds `at`, or of the lines of comment right above it. */
static uint32_t above_comments(const splicing *self, uint32_t at) {
    uint32_t line = at - kith_bytes_into_line(self->source, at);
    while (line) {
        const uint32_t above = line - 1 - kith_bytes_into_line(self->source, line - 1);
        if (skip_spaces(self, above) == line - 1 || !ends_line(self, above)) {
            break;
        }
        line = above;
    }
    return line;
}

/* Adds the elements that come before the source's first. */
static void add_in_front(splicing *self, const kith_written *node) {
    const kith_written *first = node->parts;
    if (node->first == first) {
        return;
    }
    const uint32_t indent = kith_bytes_into_line(self->source, first->head);
    const uint32_t top = above_comments(self, first->head);
    const bool lines =
        top && (node->flow ? has_own_lines(self, first) : starts_line(self, first->head));
    for (const kith_written *part = node->first; part != first; part = part->next) {
        if (part->removed) {
            continue;
        }
        if (lines) {
            add_lines(self, part, top - 1, indent, spreads_after(self, first), node->flow);
            continue;
        }
        kith_text_add(self->text, node->flow ? "" : "- ");
        kith_spell_part(self->text, &self->manner, part);
        kith_text_format(self->text, node->flow ? ", %*s" : "\n%*s",
                         node->flow ? 0 : (int)(indent + self->deeper), "");
        splice(self, first->head, first->head);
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
    const bool outgrown = node->flow && !has_brackets(self, node) && node->first != node->last;
    const bool emptied = !node->replaced && !last_to_stay(node);
    if (node->wraps && !node->replaced) {
        splice_wrapped(self, node);
    } else if (emptied && has_brackets(self, node) && holds_comment(self, node)) {
        refill_brackets(self, node);
    } else if (node->replaced || outgrown || emptied) {
        replace_whole(self, node);
    } else if (node->flow) {
        add_in_front(self, node);
        splice_brackets(self, node);
    } else {
        add_in_front(self, node);
        splice_block(self, node);
    }
}

static const kith_written *find_last_block(const splicing *self, const kith_written *node) {
    while (node && !node->replaced && !kith_node_is_scalar(node->was)) {
        node = last_to_stay(node);
    }
    return node && !node->replaced && is_block_scalar(self, node) ? node : NULL;
}

/* A block that ended the file would take the new line end for text, unless it is `|-` or `>-`. */
static void strip_last_block(splicing *self) {
    const kith_written *block = self->last_block;
    const size_t length = strlen(block->text);
    const char *sign = self->source + block->start + 1;
    sign += strspn(sign, "123456789");
    if (*sign != '-' && !self->source[block->end] && (!length || block->text[length - 1] != '\n')) {
        const uint32_t at = (uint32_t)(sign - self->source);
        kith_text_add_char(self->text, '-');
        splice(self, at, at + (*sign == '+'));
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
    self.last_block = find_last_block(&self, top);
    KITH_EACH_WRITTEN(root, top) {
        splice_node(&self, root);
    }
    if (self.last_block && self.ended_last_line) {
        strip_last_block(&self);
    }
    sort_apart(splices);
}

void kith_splices_release(kith_splices *splices) {
    KITH_VECTOR_RELEASE(splices->text.allocator, &splices->list);
    kith_text_release(&splices->text);
}
