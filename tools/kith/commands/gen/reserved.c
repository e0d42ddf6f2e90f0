#include "reserved.h"

#include <stdio.h>
#include <string.h>

/* Each word has a space on both sides. Macros with arguments, such as `min` and `assert`, are not
 * here: they do no harm to a name that no parenthesis follows. */
static const char keywords[] =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char class co_await"
    " co_return co_yield compl concept const const_cast consteval constexpr constinit continue"
    " contract_assert decltype default delete do double dynamic_cast else enum explicit export"
    " extern false float for friend goto if inline int long mutable namespace new noexcept not"
    " not_eq nullptr operator or or_eq private protected public register reinterpret_cast requires"
    " restrict return short signed sizeof static static_assert static_cast struct switch template"
    " this thread_local throw true try typedef typeid typename typeof typeof_unqual union unsigned"
    " using virtual void volatile while xor xor_eq ";

static const char macros[] =
    " I IN PI cdecl complex environ errno far h_addr h_errno i386 imaginary interface linux"
    " math_errhandling mips near noreturn pascal s6_addr sched_priority sparc st_atime st_ctime"
    " st_mtime stderr stdin stdout sun unix ";

/* Families of macros in <inttypes.h>, <math.h>, <stdio.h> and <signal.h>, and Kith's own names. */
static const char *const starts[] = {"PRId", "PRIi", "PRIo",     "PRIu", "PRIx", "PRIb",   "SCN",
                                     "M_",   "L_",   "P_tmpdir", "sa_",  "si_",  "sigev_", "kith_"};

static bool listed(const char *list, const char *word) {
    const size_t length = strlen(word);
    for (const char *at = strstr(list, word); at; at = strstr(at + 1, word)) {
        if (at[-1] == ' ' && at[length] == ' ') {
            return true;
        }
    }
    return false;
}

bool kith_gen_is_reserved(const char *identifier) {
    const size_t length = strlen(identifier);
    if (length == 0 || identifier[length - 1] == '_') {
        return false;
    }
    /* No list could hold all of NULL, EOF, INT_MAX, EDOM and what each platform adds. */
    if (length > 2 && !strpbrk(identifier, "abcdefghijklmnopqrstuvwxyz")) {
        return true;
    }
    if (length > 5 && strcmp(identifier + length - 2, "_t") == 0) {
        return true;
    }
    for (size_t i = 0; i < KITH_COUNT(starts); i++) {
        if (strncmp(identifier, starts[i], strlen(starts[i])) == 0) {
            return true;
        }
    }
    return listed(keywords, identifier) || listed(macros, identifier);
}
