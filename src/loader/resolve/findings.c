/* Diagnostics about resolved definitions, kept until those are redone. */
#include "loader/internal.h"

#include <stdlib.h>

KITH_PRINTF(3, 0)
static const char *format_text(kith_project *project, kith_definition *owner, const char *format,
                               va_list arguments) {
    kith_text text = {.allocator = project->allocator};
    kith_text_format_list(&text, format, arguments);
    const char *kept = text.failed ? NULL
                                   : kith_arena_string(kith_definition_arena(project, owner),
                                                       kith_text_string(&text), text.length);
    kith_text_release(&text);
    project->out_of_memory |= !kept;
    return kept;
}

const char *kith_finding_text(kith_project *project, kith_definition *owner, const char *format,
                              ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = format_text(project, owner, format, arguments);
    va_end(arguments);
    return text;
}

kith_finding *kith_add_error(kith_project *project, kith_definition *owner, const char *code,
                             kith_site site, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = format_text(project, owner, format, arguments);
    va_end(arguments);
    kith_finding *finding =
        KITH_NEW(project, kith_definition_arena(project, owner), kith_finding, 1);
    if (!finding || !message) {
        return NULL;
    }
    *finding = (kith_finding){
        .code = code, .message = message, .site = site, .owner = owner, .next = owner->findings};
    owner->findings = finding;
    project->finding_count++;
    return finding;
}

static int compare_numbers(uint32_t left, uint32_t right) {
    return (left > right) - (left < right);
}

static int compare_sites(const kith_finding *left, const kith_finding *right) {
    const kith_item *first = left->site.item;
    const kith_item *second = right->site.item;
    int order = compare_numbers(first->file->order, second->file->order);
    order = order ? order
                  : compare_numbers(first->start + left->site.spot.offset,
                                    second->start + right->site.spot.offset);
    return order ? order : strcmp(left->code, right->code);
}

static uint32_t generation(const kith_definition *definition) {
    return definition->shape ? definition->shape->lineage.ancestor_count : 0;
}

/* At one site, the definition nearest to it comes first. */
static int compare_findings(const void *left_item, const void *right_item) {
    const kith_finding *left = *(const kith_finding *const *)left_item;
    const kith_finding *right = *(const kith_finding *const *)right_item;
    int order = compare_sites(left, right);
    order = order ? order
                  : compare_numbers(left->owner != left->site.item->definition,
                                    right->owner != right->site.item->definition);
    order = order ? order : compare_numbers(generation(left->owner), generation(right->owner));
    order = order ? order : strcmp(left->owner->name, right->owner->name);
    return order ? order : strcmp(left->message, right->message);
}

static void report(kith_project *project, const kith_finding *finding,
                   kith_diagnostics *diagnostics) {
    kith_place place = kith_site_place(project, finding->site, &project->excerpt);
    kith_report(diagnostics, finding->severity, finding->code, &place, "%s", finding->message);
    if (finding->hint) {
        kith_report_hint(diagnostics, "%s", finding->hint);
    }
    if (finding->note) {
        place = kith_site_place(project, finding->note_site, &project->excerpt);
        kith_report_note(diagnostics, &place, "%s", finding->note);
    }
}

void kith_report_findings(kith_project *project, kith_diagnostics *diagnostics) {
    const kith_finding **all = KITH_SCRATCH(project, const kith_finding *, project->finding_count);
    size_t count = 0;
    for (size_t i = 0; all && count < project->finding_count; i++) {
        for (const kith_finding *at = project->definitions.items[i]->findings; at; at = at->next) {
            all[count++] = at;
        }
    }
    if (count) {
        qsort((void *)all, count, sizeof(void *), compare_findings);
    }
    for (size_t i = 0, first = 0; i < count; i++) {
        first = compare_sites(all[first], all[i]) == 0 ? first : i;
        const bool repeated = all[i]->holder && (all[i]->owner != all[first]->owner ||
                                                 all[i]->holder != all[first]->holder);
        if (!repeated) {
            report(project, all[i], diagnostics);
        }
    }
}
