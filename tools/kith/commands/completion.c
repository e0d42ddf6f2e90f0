/* kith completion: a script for the shell, written from the commands' own descriptions. Ids come
 * from `kith list` when they are asked for, and no script lets its shell expand them. */
#include "arguments.h"
#include "commands.h"
#include "edit/meanings.h"
#include "output.h"

#include <string.h>

#define SHELLS "bash zsh fish"

static bool takes_ids(const kith_cli_command *command) {
    const char *usage = command->usage + (command->usage[0] == '[');
    return strncmp(usage, "ID", 2) == 0 || command == &kith_cli_rename_command ||
           command == &kith_cli_refs_command;
}

static bool takes_id(const kith_cli_option *option) {
    return option->value && strcmp(option->value, "ID") == 0;
}

/* Writes the words that an option's value is one of; false if it is free. */
static bool add_choices(kith_text *out, const kith_cli_command *command,
                        const kith_cli_option *option) {
    const char *further = kith_cli_further_format(command);
    if (strcmp(option->name, "format") == 0) {
        kith_text_format(out, "text json%s%s", further ? " " : "", further ? further : "");
        return true;
    }
    const bool kind = strcmp(option->name, "kind") == 0;
    for (size_t i = 0; kind && kith_name_kind_word(i); i++) {
        kith_text_format(out, "%s%s", i ? " " : "", kith_name_kind_word(i));
    }
    return kind;
}

static bool has_choices(const kith_cli_command *command, const kith_cli_option *option) {
    return add_choices(&(kith_text){0}, command, option);
}

/* For within single quotes, with a backslash before each of `special`. */
static void add_quoted(kith_text *out, const char *text, const char *special) {
    for (; *text; text++) {
        kith_text_add(out, strchr(special, *text) ? "\\" : "");
        kith_text_add_bytes(out, *text == '\'' ? "'\\''" : text, *text == '\'' ? 4 : 1);
    }
}

static void add_bash_command(kith_text *out, const kith_cli_command *command) {
    const kith_cli_option *option = NULL;
    kith_text_format(out, "    %s)\n        ids=%s options='", command->name,
                     takes_ids(command) ? "1" : "");
    for (size_t i = 0; (option = kith_cli_option_at(command, i)); i++) {
        kith_text_format(out, "%s--%s", i ? " " : "", option->name);
    }
    kith_text_format(out, "' choices='%s'\n        case $previous in\n",
                     command == &kith_cli_completion_command ? SHELLS : "");
    for (size_t i = 0; (option = kith_cli_option_at(command, i)); i++) {
        if (option->value) {
            kith_text_format(out, "        --%s", option->name);
            if (option->letter) {
                kith_text_format(out, " | -%c", option->letter);
            }
            kith_text_format(out, ") ids=%s choices='", takes_id(option) ? "1" : "");
            (void)add_choices(out, command, option);
            kith_text_add(out, "' ;;\n");
        }
    }
    kith_text_add(out, "        esac ;;\n");
}

/* Bash gives the words as typed, with quotes and `~`, and cuts `--option=value` into three. */
static void write_bash(kith_text *out) {
    kith_text_add(
        out, "_kith_pass() {\n"
             "    local value=$2 home=\n"
             "    [[ $value == '~' || $value == '~/'* ]] && home=$HOME value=${value:1}\n"
             "    case $value in\n"
             "    *\\'*\\' | *\\'*\\'/) value=${value//\\'} ;;\n"
             "    *) IFS= read value <<<\"${value//\\\"}\" ;;\n"
             "    esac\n"
             "    scope+=(\"$1\" \"$home$value\")\n"
             "}\n"
             "_kith() {\n"
             "    local command= scope=() ids= options='--help --version' choices i id word\n"
             "    local previous=$3\n"
             "    [[ $3 == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}\n"
             "    for ((i = 1; i < COMP_CWORD; i++)); do\n"
             "        word=${COMP_WORDS[i]}\n"
             "        [[ $word == --* && ${COMP_WORDS[i + 1]} == = ]] && ((++i))\n"
             "        case $word in\n"
             "        -p | --project | --record) _kith_pass \"$word\" \"${COMP_WORDS[++i]}\" ;;\n"
             "        --project=* | --record=*) _kith_pass \"${word%%=*}\" \"${word#*=}\" ;;\n"
             "        -p*) _kith_pass -p \"${word:2}\" ;;\n"
             "        --format | --mod) ((++i)) ;;\n"
             "        -*) ;;\n"
             "        *) command=${command:-$word} ;;\n"
             "        esac\n"
             "    done\n"
             "    case $command in\n");
    for (size_t i = 0; kith_cli_command_at(i); i++) {
        add_bash_command(out, kith_cli_command_at(i));
    }
    kith_text_add(out, "    *) [[ $previous == -p || $previous == --project ]] || choices='help");
    for (size_t i = 0; kith_cli_command_at(i); i++) {
        kith_text_format(out, " %s", kith_cli_command_at(i)->name);
    }
    kith_text_add(
        out, "' ;;\n"
             "    esac\n"
             "    [[ $2 == -* ]] && ids= choices=$options\n"
             "    COMPREPLY=($(compgen -W \"$choices\" -- \"$2\"))\n"
             "    [[ $ids ]] || return 0\n"
             "    while IFS= read -r id; do\n"
             "        [[ $id == \"$2\"* ]] && printf -v id %q \"$id\" && COMPREPLY+=(\"$id\")\n"
             "    done < <(\"$1\" list --abstract \"${scope[@]}\" 2>/dev/null)\n"
             "    return 0\n"
             "}\n"
             "complete -o default -F _kith kith\n");
}

static void add_zsh_option(kith_text *out, const kith_cli_command *command,
                           const kith_cli_option *option) {
    kith_text_format(out, " \\\n        '%s'", option->repeatable ? "*" : "");
    const char *joins = option->value ? "=" : "";
    if (option->letter) {
        kith_text_format(out, "{-%c%s,--%s%s}'[", option->letter, option->value ? "+" : "",
                         option->name, joins);
    } else {
        kith_text_format(out, "--%s%s'[", option->name, joins);
    }
    add_quoted(out, option->help, "[]:");
    kith_text_add_char(out, ']');
    if (option->value) {
        const bool chosen = has_choices(command, option);
        kith_text_format(out, ":%s:%s", option->value,
                         chosen             ? "("
                         : takes_id(option) ? "_kith_ids"
                                            : "_files");
        kith_text_add(out, add_choices(out, command, option) ? ")" : "");
    }
    kith_text_add_char(out, '\'');
}

static void write_zsh(kith_text *out) {
    const kith_cli_command *command = NULL;
    kith_text_add(
        out, "#compdef kith\n"
             "_kith_ids() {\n"
             "    local project=${opt_args[-p]:-${opt_args[--project]}}\n"
             "    project=${project//(#b)\\\\(?)/$match[1]} # _arguments adds backslashes\n"
             "    local record=${opt_args[--record]}\n"
             "    [[ $project == '~' || $project == '~/'* ]] && project=${(q)HOME}${project:1}\n"
             "    local -a scope=(${project:+-p} ${(Q)project} ${record:+--record} ${(Q)record})\n"
             "    compadd -- ${(f)\"$($program list --abstract $scope 2>/dev/null)\"}\n"
             "}\n"
             "_kith() {\n"
             "    local program=$words[1] line state\n"
             "    local -A opt_args\n"
             "    local -a names=(\n");
    for (size_t i = 0; (command = kith_cli_command_at(i)); i++) {
        kith_text_format(out, "        '%s:", command->name);
        add_quoted(out, command->summary, "");
        kith_text_add(out, "'\n");
    }
    kith_text_add(out, "    )\n"
                       "    if ((CURRENT == 2)); then\n"
                       "        _describe command names\n"
                       "        return\n"
                       "    fi\n"
                       "    shift words\n"
                       "    ((CURRENT--))\n"
                       "    case $words[1] in\n");
    for (size_t i = 0; (command = kith_cli_command_at(i)); i++) {
        kith_text_format(out, "    %s) _arguments '*:argument:%s'", command->name,
                         takes_ids(command)                        ? "_kith_ids"
                         : command == &kith_cli_completion_command ? "(" SHELLS ")"
                                                                   : "_files");
        for (size_t at = 0; kith_cli_option_at(command, at); at++) {
            add_zsh_option(out, command, kith_cli_option_at(command, at));
        }
        kith_text_add(out, " ;;\n");
    }
    kith_text_add(
        out, "    esac\n"
             "}\n"
             "if [[ $funcstack[1] == _kith ]]; then _kith \"$@\"; else compdef _kith kith; fi\n");
}

static void add_fish_option(kith_text *out, const kith_cli_command *command,
                            const kith_cli_option *option) {
    kith_text_format(out, "complete -c kith -n '__fish_seen_subcommand_from %s' -l %s",
                     command->name, option->name);
    if (option->letter) {
        kith_text_format(out, " -s %c", option->letter);
    }
    kith_text_add(out, has_choices(command, option) ? " -xa '"
                       : takes_id(option)           ? " -xa '(__kith_ids)'"
                       : option->value              ? " -rF"
                                                    : "");
    kith_text_add(out, add_choices(out, command, option) ? "' -d '" : " -d '");
    add_quoted(out, option->help, "");
    kith_text_add(out, "'\n");
}

static void write_fish(kith_text *out) {
    const kith_cli_command *command = NULL;
    kith_text_add(
        out, "function __kith_ids\n"
             "    set -l words (commandline -opc)\n"
             "    argparse -i p/project= r/record= -- $words 2>/dev/null\n"
             "    set -l scope --record=$_flag_record\n"
             "    set -q _flag_project\n"
             "    and set -a scope -p (string replace -r -- '^~(?=/|$)' $HOME $_flag_project)\n"
             "    $words[1] list --abstract $scope 2>/dev/null\n"
             "end\n"
             "complete -c kith -n '__fish_seen_subcommand_from completion' -fa '" SHELLS "'\n");
    for (size_t i = 0; (command = kith_cli_command_at(i)); i++) {
        kith_text_format(out, "complete -c kith -n __fish_use_subcommand -fa %s -d '",
                         command->name);
        add_quoted(out, command->summary, "");
        kith_text_add(out, "'\n");
        if (takes_ids(command)) {
            kith_text_format(
                out, "complete -c kith -n '__fish_seen_subcommand_from %s' -fa '(__kith_ids)'\n",
                command->name);
        }
        for (size_t at = 0; kith_cli_option_at(command, at); at++) {
            add_fish_option(out, command, kith_cli_option_at(command, at));
        }
    }
}

static kith_cli_exit run(kith_cli_call *call) {
    const char *shell = call->words.items[0];
    if (strcmp(shell, "bash") == 0) {
        write_bash(call->out);
    } else if (strcmp(shell, "zsh") == 0) {
        write_zsh(call->out);
    } else if (strcmp(shell, "fish") == 0) {
        write_fish(call->out);
    } else {
        return kith_cli_fail("there is no completion for '%s'; there is for bash, zsh and fish",
                             shell);
    }
    return KITH_CLI_OK;
}

const kith_cli_command kith_cli_completion_command = {
    .name = "completion",
    .usage = "bash | zsh | fish",
    .summary = "Print a script that completes commands, options and ids",
    .details = "Examples: source <(kith completion bash)\n"
               "          kith completion fish | source\n",
    .min_words = 1,
    .max_words = 1,
    .run = run,
};
