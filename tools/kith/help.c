#include "help.h"

#include "arguments.h"
#include "commands.h"

#include <string.h>

static void print_summary(kith_text *text, const kith_cli_command *command) {
    kith_text_format(text, "  %-12s%s\n", command->name, command->summary);
}

static void print_options(kith_text *text, const kith_cli_command *command) {
    kith_text_add(text, "\nOptions:\n");
    const kith_cli_option *option = NULL;
    for (size_t i = 0; (option = kith_cli_option_at(command, i)); i++) {
        if (option->letter) {
            kith_text_format(text, "  -%c, ", option->letter);
        } else {
            kith_text_add(text, "      ");
        }
        const char *further =
            strcmp(option->name, "format") == 0 ? kith_cli_further_format(command) : NULL;
        kith_text_format(text, "--%s %-*s %s%s\n", option->name, 15 - (int)strlen(option->name),
                         option->value ? option->value : "",
                         further ? "text (default), json or " : option->help,
                         further ? further : "");
    }
}

void kith_cli_print_overview(kith_text *text) {
    kith_text_add(text, "Kith checks, inspects and packs a game's entity definitions.\n\n"
                        "Usage: kith COMMAND [ARGUMENTS] [OPTIONS]\n");
#define PRINT_SUMMARY(name) print_summary(text, &kith_cli_##name##_command);
    kith_text_add(text, "\nWork with the data:\n");
    KITH_CLI_DATA_COMMANDS(PRINT_SUMMARY)
    kith_text_add(text, "\nChange it:\n");
    KITH_CLI_EDITING_COMMANDS(PRINT_SUMMARY)
    kith_text_add(text, "\nSet up and generate:\n");
    KITH_CLI_AUTHORING_COMMANDS(PRINT_SUMMARY)
    kith_text_add(text, "\nShip:\n");
    KITH_CLI_SHIPPING_COMMANDS(PRINT_SUMMARY)
#undef PRINT_SUMMARY
    print_options(text, NULL);
    kith_text_add(text, "  -V, --version          print the version\n\n"
                        "Exit status: 0 fine, 1 the data has errors, 2 wrong usage or nothing to "
                        "read.\n"
                        "'kith COMMAND --help' says more about each command.\n");
}

void kith_cli_print_help(kith_text *text, const kith_cli_command *command) {
    kith_text_format(text, "%s.\n\nUsage: kith %s %s [OPTIONS]\n", command->summary, command->name,
                     command->usage);
    if (command->details) {
        kith_text_format(text, "\n%s", command->details);
    }
    print_options(text, command);
}
