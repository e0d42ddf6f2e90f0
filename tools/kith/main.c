/* Finds the command, runs it, and makes sure that its results arrived. */
#include "arguments.h"
#include "base/os/process.h"
#include "base/text/suggest.h"
#include "commands.h"
#include "help.h"
#include "output.h"
#include "scope.h"

#include <errno.h>
#include <string.h>

/* Reports an unknown name, and gives NULL. */
static const kith_cli_command *find_command(const char *name) {
    kith_suggestion suggestion = {.typed = name};
    const kith_cli_command *command = NULL;
    for (size_t i = 0; (command = kith_cli_command_at(i)); i++) {
        if (strcmp(command->name, name) == 0) {
            return command;
        }
        kith_suggest(&suggestion, command->name);
    }
    kith_cli_fail("there is no command '%s'", name);
    if (suggestion.best) {
        kith_cli_suggest(suggestion.best);
    } else {
        kith_cli_hint("'kith --help' lists the commands");
    }
    return NULL;
}

static kith_cli_exit print_help(kith_text *out, const char *name_or_null) {
    if (!name_or_null) {
        kith_cli_print_overview(out);
        return KITH_CLI_OK;
    }
    const kith_cli_command *command = find_command(name_or_null);
    if (!command) {
        return KITH_CLI_TROUBLE;
    }
    kith_cli_print_help(out, command);
    return KITH_CLI_OK;
}

/* An option ahead of any command that is not one of the common ones. */
static kith_cli_exit run_stray_option(kith_text *out, const char *option) {
    if (strcmp(option, "--version") == 0 || strcmp(option, "-V") == 0) {
        kith_text_format(out, "kith %s\n", kith_version());
        return KITH_CLI_OK;
    }
    kith_cli_fail("expected a command, found '%s'", option);
    kith_cli_hint("a command's own options follow its name; see 'kith --help'");
    return KITH_CLI_TROUBLE;
}

static kith_cli_exit run_in_project(kith_cli_call *call) {
    kith_text folder = {.allocator = call->allocator};
    if (!kith_cli_value(call, "project") && kith_cli_find_project_above(call, &folder)) {
        call->project = folder.bytes;
    }
    const kith_cli_exit result = folder.failed ? kith_cli_no_memory() : call->command->run(call);
    kith_text_release(&folder);
    return result;
}

static kith_cli_exit run(kith_text *out, char *const *arguments, size_t count) {
    const char *stray = NULL;
    const size_t position = kith_cli_find_command_word(arguments, count, &stray);
    const char *name = position < count ? arguments[position] : NULL;
    if (name && strcmp(name, "help") == 0) {
        const char *topic = position + 1 < count ? arguments[position + 1] : NULL;
        return print_help(out, topic && topic[0] != '-' ? topic : NULL);
    }
    if (kith_cli_wants_help(arguments, count)) {
        return print_help(out, name);
    }
    if (stray) {
        return run_stray_option(out, stray);
    }
    if (!name) {
        kith_cli_print_overview(&(kith_text){.stream = stderr});
        return KITH_CLI_TROUBLE;
    }
    const kith_allocator allocator = {0};
    kith_cli_call call = {.command = find_command(name), .allocator = &allocator, .out = out};
    if (!call.command) {
        return KITH_CLI_TROUBLE;
    }
    kith_cli_exit result = kith_cli_parse(&call, arguments, count, position);
    if (result == KITH_CLI_OK) {
        result = run_in_project(&call);
    }
    kith_cli_call_release(&call);
    return result;
}

static int run_and_flush(int count, char **arguments) {
    kith_text out = {.stream = stdout};
    const kith_cli_exit result = run(&out, arguments + 1, count > 0 ? (size_t)count - 1 : 0);
    const bool flushed = fflush(stdout) == 0;
    if (!flushed || ferror(stdout) || out.failed) {
        return (int)kith_cli_fail("cannot write to standard output%s%s", flushed ? "" : ": ",
                                  flushed ? "" : strerror(errno));
    }
    return (int)result;
}

int main(int count, char **arguments) {
    return kith_process_run(count, arguments, run_and_flush);
}
