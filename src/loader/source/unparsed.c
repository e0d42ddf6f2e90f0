#include "loader/source/unparsed.h"

#include "loader/internal.h"

static void add_word(kith_project *project, kith_words *words, const char *text, size_t length) {
    project->out_of_memory |=
        length && !kith_dictionary_add(project->allocator, &words->words, text, length);
}

/* A name may hold a colon itself, so each word counts whole, after its key, and in pieces. */
static void add_words(kith_project *project, kith_words *words, const char *text) {
    static const char breaks[] = " \t\n\"',[]{}<>";
    for (text += strspn(text, breaks); *text && !project->out_of_memory;
         text += strspn(text, breaks)) {
        const char *end = text + strcspn(text, breaks);
        const char *last = end[-1] == ':' ? end - 1 : end;
        const char *colon = memchr(text, ':', (size_t)(last - text));
        add_word(project, words, text, (size_t)(last - text));
        if (colon) {
            add_word(project, words, text, (size_t)(colon - text));
            add_word(project, words, colon + 1, (size_t)(last - colon - 1));
        }
        text = end;
    }
}

/* The mistake may be a stray character that touches a name, such as a no-break space. */
static void add_plain_words(kith_project *project, kith_words *words, const char *text) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.";
    for (text += strcspn(text, plain); *text && !project->out_of_memory;
         text += strcspn(text, plain)) {
        const size_t length = strspn(text, plain);
        add_word(project, words, text, length);
        text += length;
    }
}

static void gather(kith_project *project, kith_role role, const char *key, kith_words *words) {
    words->incomplete = project->layout.incomplete[role];
    for (size_t i = 0; i < project->files.count; i++) {
        const kith_project_file *file = project->files.items[i];
        const char *source = file->document.source;
        if (file->role == role && file->broken && source && strstr(source, key)) {
            add_words(project, words, source);
            add_plain_words(project, words, source);
        }
    }
}

void kith_words_gather(kith_project *project, kith_role role, kith_words *words) {
    gather(project, role, "", words);
}

void kith_words_gather_with(kith_project *project, const char *key, kith_words *words) {
    gather(project, KITH_ROLE_DATA, key, words);
}
