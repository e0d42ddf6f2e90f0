#include "arguments.h"

#include "base/os/file.h"
#include "base/text/suggest.h"
#include "loader/source/file_names.h"
#include "output.h"

#include <string.h>

static const kith_cli_option common_options[] = {
    {.name = "project",
     .value = "PATH",
     .help = "the project's folder, or a pack (default: the nearest)",
     .letter = 'p'},
    {.name = "mod",
     .value = "DIR",
     .help = "a further mod, after the manifest's; repeatable",
     .repeatable = true},
    {.name = "format", .value = "FORMAT", .help = "text (default) or json"},
    {.name = "help", .help = "print this help", .letter = 'h'},
};

const kith_cli_option *kith_cli_option_at(const kith_cli_command *command, size_t index) {
    const size_t own = command ? command->option_count : 0;
    if (index < own) {
        return &command->options[index];
    }
    return index - own < KITH_COUNT(common_options) ? &common_options[index - own] : NULL;
}

const char *kith_cli_value_at(const kith_cli_call *call, const char *name, size_t index) {
    for (size_t i = 0; i < call->settings.count; i++) {
        const kith_cli_setting *setting = &call->settings.items[i];
        if (strcmp(setting->option->name, name) == 0 && index-- == 0) {
            return setting->value;
        }
    }
    return NULL;
}

const char *kith_cli_value(const kith_cli_call *call, const char *name) {
    return kith_cli_value_at(call, name, 0);
}

/* A negative number is none. */
static bool is_option(const char *argument) {
    return argument[0] == '-' && !strchr(".0123456789", argument[1]);
}

/* What follows the option's name in the same argument: "--name=value", "-ovalue", "-o=value". */
static const char *attached_value(const char *argument) {
    if (argument[1] == '-') {
        const char *equals = strchr(argument, '=');
        return equals ? equals + 1 : NULL;
    }
    if (argument[2] == '\0') {
        return NULL;
    }
    return argument + (argument[2] == '=' ? 3 : 2);
}

static bool is_named(const kith_cli_option *option, const char *text) {
    const size_t length = strcspn(text, "=");
    return strlen(option->name) == length && memcmp(option->name, text, length) == 0;
}

static const kith_cli_option *find_option(const kith_cli_command *command, const char *argument) {
    const kith_cli_option *option = NULL;
    for (size_t i = 0; (option = kith_cli_option_at(command, i)); i++) {
        if (argument[1] == '-') {
            if (is_named(option, argument + 2)) {
                return option;
            }
        } else if (argument[1] == option->letter) {
            /* "-output" is a slip, not a file called "utput". */
            return is_named(option, argument + 1) ? NULL : option;
        }
    }
    return NULL;
}

size_t kith_cli_find_command_word(char *const *arguments, size_t count, const char **stray) {
    *stray = NULL;
    for (size_t i = 0; i < count; i++) {
        if (!is_option(arguments[i])) {
            return i;
        }
        const kith_cli_option *option = find_option(NULL, arguments[i]);
        if (!option && !*stray) {
            *stray = arguments[i];
        }
        if (option && option->value && !attached_value(arguments[i])) {
            i++;
        }
    }
    return count;
}

bool kith_cli_wants_help(char *const *arguments, size_t count) {
    for (size_t i = 0; i < count && strcmp(arguments[i], "--") != 0; i++) {
        if (strcmp(arguments[i], "--help") == 0 || strcmp(arguments[i], "-h") == 0) {
            return true;
        }
    }
    return false;
}

kith_cli_exit kith_cli_usage_hint(const kith_cli_call *call) {
    const kith_cli_command *command = call->command;
    kith_cli_hint("usage: kith %s %s (see 'kith %s --help')", command->name, command->usage,
                  command->name);
    return KITH_CLI_TROUBLE;
}

static kith_cli_exit report_unknown_option(const kith_cli_call *call, const char *argument) {
    char typed[64];
    const char *name = argument + strspn(argument, "-");
    kith_text_add_bytes(&(kith_text){.bytes = typed, .capacity = sizeof(typed)}, name,
                        strcspn(name, "="));
    kith_suggestion suggestion = {.typed = typed};
    const kith_cli_option *option = NULL;
    for (size_t i = 0; (option = kith_cli_option_at(call->command, i)); i++) {
        kith_suggest(&suggestion, option->name);
        if (is_named(option, name)) {
            suggestion.best = option->name;
            break;
        }
    }
    kith_cli_fail("'%s' has no option '%s'", call->command->name, argument);
    if (!suggestion.best) {
        return kith_cli_usage_hint(call);
    }
    kith_cli_hint("did you mean '--%s'?", suggestion.best);
    return KITH_CLI_TROUBLE;
}

static bool takes_path(const kith_cli_option *option) {
    return option->value &&
           (option->letter == 'o' || strcmp(option->value, "PATH") == 0 ||
            strcmp(option->value, "DIR") == 0 || strcmp(option->value, "FILE") == 0);
}

/* Reads the option at `*position`, and moves on to its value if that is the next argument. */
static kith_cli_exit read_option(kith_cli_call *call, char *const *arguments, size_t count,
                                 size_t *position) {
    const char *argument = arguments[*position];
    const kith_cli_option *option = find_option(call->command, argument);
    if (!option) {
        return report_unknown_option(call, argument);
    }
    const char *value = attached_value(argument);
    if (value && !option->value) {
        return kith_cli_fail("--%s takes no value", option->name);
    }
    if (option->value && !value && *position + 1 < count &&
        strncmp(arguments[*position + 1], "--", 2) != 0) {
        value = arguments[++*position];
    }
    if (option->value && (!value || !*value)) {
        return kith_cli_fail("--%s needs a value: --%s %s", option->name, option->name,
                             option->value);
    }
    if (option->value && !option->repeatable && kith_cli_value(call, option->name)) {
        return kith_cli_fail("--%s is given twice", option->name);
    }
    if (takes_path(option)) {
        kith_file_use_slashes(arguments[*position]);
    }
    const kith_cli_setting setting = {option, value ? value : ""};
    return KITH_PUSH(call->allocator, &call->settings, setting) ? KITH_CLI_OK
                                                                : kith_cli_no_memory();
}

const char *kith_cli_further_format(const kith_cli_command *command) {
    return !command ? NULL : command->github ? "github" : command->markdown ? "markdown" : NULL;
}

static kith_cli_exit read_format(kith_cli_call *call) {
    const char *typed = kith_cli_value(call, "format");
    const char *further = kith_cli_further_format(call->command);
    if (!typed || strcmp(typed, "text") == 0) {
        call->format = KITH_CLI_TEXT;
    } else if (strcmp(typed, "json") == 0) {
        call->format = KITH_CLI_JSON;
    } else if (further && strcmp(typed, further) == 0) {
        call->format = call->command->github ? KITH_CLI_GITHUB : KITH_CLI_MARKDOWN;
    } else {
        return kith_cli_fail("'%s' has no format '%s'; it has %s%s", call->command->name, typed,
                             further ? "text, json and " : "text and json", further ? further : "");
    }
    return KITH_CLI_OK;
}

/* Where the output is neither JSON nor YAML, such a name is a slip that could replace data. */
static kith_cli_exit check_output(const kith_cli_call *call, const kith_cli_option *option) {
    kith_syntax syntax = KITH_SYNTAX_JSON;
    if (option->letter != 'o' || !call->output || strcmp(option->value, "DIR") == 0 ||
        kith_syntax_of(option->value, &syntax) || !kith_syntax_of(call->output, &syntax)) {
        return KITH_CLI_OK;
    }
    kith_cli_fail("'%s' writes neither JSON nor YAML, so it will not write '%s'",
                  call->command->name, call->output);
    return kith_cli_usage_hint(call);
}

static kith_cli_exit check_complete(const kith_cli_call *call) {
    const kith_cli_command *command = call->command;
    if (call->words.count > command->max_words) {
        kith_cli_fail("unexpected argument '%s'", call->words.items[command->max_words]);
        return kith_cli_usage_hint(call);
    }
    if (call->words.count < command->min_words) {
        kith_cli_fail("'%s' needs an argument", command->name);
        return kith_cli_usage_hint(call);
    }
    for (size_t i = 0; i < command->option_count; i++) {
        const kith_cli_option *option = &command->options[i];
        if (option->required && !kith_cli_value(call, option->name)) {
            kith_cli_fail("'%s' needs --%s %s", command->name, option->name, option->value);
            return kith_cli_usage_hint(call);
        }
        if (check_output(call, option) != KITH_CLI_OK) {
            return KITH_CLI_TROUBLE;
        }
    }
    return KITH_CLI_OK;
}

kith_cli_exit kith_cli_parse(kith_cli_call *call, char *const *arguments, size_t count,
                             size_t skipped) {
    bool only_words = false;
    for (size_t i = 0; i < count; i++) {
        if (i == skipped) {
            continue;
        }
        if (only_words || !is_option(arguments[i])) {
            if (call->command->paths) {
                kith_file_use_slashes(arguments[i]);
            }
            if (!KITH_PUSH(call->allocator, &call->words, arguments[i])) {
                return kith_cli_no_memory();
            }
        } else if (strcmp(arguments[i], "--") == 0) {
            only_words = true;
        } else if (read_option(call, arguments, count, &i) != KITH_CLI_OK) {
            return KITH_CLI_TROUBLE;
        }
    }
    const char *project = kith_cli_value(call, "project");
    call->project = project ? project : ".";
    call->output = kith_cli_value(call, "output");
    return read_format(call) == KITH_CLI_OK ? check_complete(call) : KITH_CLI_TROUBLE;
}

void kith_cli_call_release(kith_cli_call *call) {
    KITH_VECTOR_RELEASE(call->allocator, &call->words);
    KITH_VECTOR_RELEASE(call->allocator, &call->settings);
}
