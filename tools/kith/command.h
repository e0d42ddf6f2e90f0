/* What a command is and what it is given. A command is a file in commands/ that defines a
 * kith_cli_command, plus its line in commands.h. */
#ifndef KITH_CLI_COMMAND_H
#define KITH_CLI_COMMAND_H

#include "base/text/text.h"

typedef enum kith_cli_exit {
    KITH_CLI_OK,
    KITH_CLI_BAD_DATA, /* the data has errors */
    KITH_CLI_DIFFERENT = KITH_CLI_BAD_DATA,
    KITH_CLI_TROUBLE /* wrong usage, nothing to read, or a result that cannot be written */
} kith_cli_exit;

typedef enum kith_cli_format {
    KITH_CLI_TEXT,
    KITH_CLI_JSON,
    KITH_CLI_GITHUB,
    KITH_CLI_MARKDOWN
} kith_cli_format;

typedef struct kith_cli_option {
    const char *name;  /* without its dashes */
    const char *value; /* what the help calls its value; NULL for a switch */
    const char *help;
    char letter; /* its short form, or 0 */
    bool required;
    bool repeatable;
} kith_cli_option;

/* The `-o` of a command that writes a file or a folder. */
#define KITH_CLI_OUTPUT(value_name, text)                                                          \
    { .name = "output", .value = (value_name), .help = (text), .letter = 'o', .required = true }

/* The switch of a command that can work on a project with errors. */
#define KITH_CLI_KEEP_GOING                                                                        \
    { .name = "keep-going", .help = "despite errors, give all that they do not touch" }

typedef struct kith_cli_call kith_cli_call;

typedef struct kith_cli_command {
    const char *name;
    const char *usage;              /* what follows the name: "ID... | --all" */
    const char *summary;            /* one short line, without a full stop */
    const char *details;            /* further lines of its help, each ending in '\n'; optional */
    const kith_cli_option *options; /* beyond --project, --format and --help */
    size_t option_count;
    size_t min_words, max_words; /* arguments that are not options; SIZE_MAX: any number */
    bool paths;                  /* those arguments are paths */
    bool github;                 /* also takes --format github */
    bool markdown;               /* or --format markdown */
    kith_cli_exit (*run)(kith_cli_call *call);
} kith_cli_command;

#define KITH_CLI_OPTIONS(array) .options = (array), .option_count = KITH_COUNT(array)

typedef struct kith_cli_setting {
    const kith_cli_option *option;
    const char *value; /* empty for a switch */
} kith_cli_setting;

/* One run of a command, with arguments that fit its description. */
struct kith_cli_call {
    const kith_cli_command *command;
    const char *project; /* as given, else the nearest one, else "." */
    const char *output;  /* NULL unless the command has KITH_CLI_OUTPUT */
    bool no_mods;        /* set by a command before it loads the project */
    bool occurrences;    /* likewise: keep a record of every name */
    bool partial;        /* the project has errors, and what they touch is left out */
    kith_cli_format format;
    KITH_VECTOR(const char *) words;
    KITH_VECTOR(kith_cli_setting) settings;
    const kith_allocator *allocator;
    kith_text *out; /* standard output; a failure is reported once the command returns */
};

/* The value of an option by its long name, empty for a switch; NULL if it was not given. */
const char *kith_cli_value(const kith_cli_call *call, const char *name);

/* The same for a repeatable option's `index`th value. */
const char *kith_cli_value_at(const kith_cli_call *call, const char *name, size_t index);

#endif
