#include "loader/resolve/problems.h"

#include "loader/internal.h"
#include "loader/read/constants.h"
#include "loader/read/errors.h"
#include "loader/source/parse.h"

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

const char *kith_problem_text(kith_project *project, kith_definition *owner, const char *format,
                              ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = format_text(project, owner, format, arguments);
    va_end(arguments);
    return text;
}

kith_problem *kith_add_error(kith_project *project, kith_definition *owner, const char *code,
                             kith_site site, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = format_text(project, owner, format, arguments);
    va_end(arguments);
    kith_problem *problem =
        KITH_NEW(project, kith_definition_arena(project, owner), kith_problem, 1);
    if (!problem || !message) {
        return NULL;
    }
    *problem = (kith_problem){
        .code = code, .message = message, .site = site, .owner = owner, .next = owner->problems};
    owner->problems = problem;
    project->problem_count++;
    return problem;
}

static int compare_numbers(uint32_t left, uint32_t right) {
    return (left > right) - (left < right);
}

static int compare_sites(const kith_problem *left, const kith_problem *right) {
    const kith_item *first = left->site.item;
    const kith_item *second = right->site.item;
    int order = compare_numbers(first->file->order, second->file->order);
    order = order ? order
                  : compare_numbers(first->start + left->site.spot.offset,
                                    second->start + right->site.spot.offset);
    return order ? order : strcmp(left->code, right->code);
}

static uint32_t generation(const kith_definition *definition) {
    return definition->resolved ? definition->resolved->ancestry.ancestor_count : 0;
}

/* At one site, one that clears the rest comes first, then the definition nearest to it. */
static int compare_problems(const void *left_item, const void *right_item) {
    const kith_problem *left = *(const kith_problem *const *)left_item;
    const kith_problem *right = *(const kith_problem *const *)right_item;
    int order = compare_sites(left, right);
    order = order ? order : right->clears - left->clears;
    order = order ? order
                  : compare_numbers(left->owner != left->site.item->definition,
                                    right->owner != right->site.item->definition);
    order = order ? order : compare_numbers(generation(left->owner), generation(right->owner));
    order = order ? order : strcmp(left->owner->name, right->owner->name);
    order = order ? order : left->in_mode - right->in_mode;
    return order ? order : strcmp(left->message, right->message);
}

static void report(kith_project *project, const kith_problem *problem,
                   kith_diagnostics *diagnostics) {
    kith_place place = kith_site_place(project, problem->site, &project->source_line);
    kith_report(diagnostics, problem->severity, problem->code, &place, "%s", problem->message);
    if (problem->renamed) {
        kith_report_new_name(diagnostics, problem->renamed, kith_site_is_constant(problem->site));
    } else if (problem->hint) {
        kith_report_hint(diagnostics, "%s", problem->hint);
    }
    kith_note_constants(project, problem->site, strcmp(problem->code, "out-of-range") == 0,
                        diagnostics);
    if (problem->note) {
        place = kith_site_place(project, problem->note_site, &project->source_line);
        kith_report_note(diagnostics, &place, "%s", problem->note);
    }
}

void kith_report_problems(kith_project *project, kith_diagnostics *diagnostics) {
    const kith_problem **all = KITH_SCRATCH(project, const kith_problem *, project->problem_count);
    size_t count = 0;
    for (size_t i = 0; all && count < project->problem_count; i++) {
        for (const kith_problem *at = project->definitions.items[i]->problems; at; at = at->next) {
            all[count++] = at;
        }
    }
    if (count) {
        qsort((void *)all, count, sizeof(void *), compare_problems);
    }
    for (size_t i = 0, first = 0; i < count; i++) {
        first = compare_sites(all[first], all[i]) == 0 ? first : i;
        const bool repeated = all[i]->holder && (all[i]->owner != all[first]->owner ||
                                                 all[i]->holder != all[first]->holder);
        if (!repeated && !all[first]->clears) {
            report(project, all[i], diagnostics);
        }
    }
}
