/* kith gen: C structs, enums and bindings for the schemas. */
#include "commands.h"
#include "commands/gen/access.h"
#include "commands/gen/bindings.h"
#include "commands/gen/cpp.h"
#include "commands/gen/types.h"
#include "output.h"
#include "project.h"

static bool is_prefix(const char *text) {
    static const char allowed[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    return *text && !strchr("0123456789_", *text) && !text[strspn(text, allowed)] &&
           !strstr(text, "__");
}

static kith_cli_exit mark_skipped(const kith_cli_call *call, const kith_gen_header *header) {
    const char *name = NULL;
    for (size_t i = 0; (name = kith_cli_value_at(call, "skip", i)); i++) {
        kith_gen_type *type = kith_gen_find(header, name);
        if (type && !type->handle) {
            return kith_cli_fail("cannot skip '%s': only a component or a relation can be skipped",
                                 name);
        }
        if (!type) {
            return kith_cli_fail("cannot skip '%s': there is no such component or relation", name);
        }
        type->skipped = true;
    }
    return KITH_CLI_OK;
}

static void write_header(kith_gen_header *header, const kith_registry *registry) {
    kith_text_format(header->out,
                     "/* Written by `kith gen` from the project's schemas. Edit those instead. */\n"
                     "#ifndef %s\n#define %s\n\n"
                     "%s\n\n/* clang-format off */\n/* NOLINTBEGIN */\n\n",
                     header->guard, header->guard,
                     header->cpp ? "#include <kith/cpp/generated.hpp>"
                                 : "#include <kith/generated.h>\n#include <kith/kith.h>");
    if (header->cpp) {
        kith_gen_write_cpp_declarations(header);
    }
    kith_gen_write_types(header, registry);
    kith_gen_write_access(header);
    kith_gen_write_layout(header);
    kith_gen_write_bindings(header);
    if (header->cpp) {
        kith_gen_write_cpp_bindings(header);
    }
    kith_text_add(header->out, "/* NOLINTEND */\n/* clang-format on */\n\n#endif\n");
}

static kith_cli_exit generate(kith_cli_call *call, kith_cli_project *project) {
    const char *prefix = kith_cli_value(call, "prefix");
    kith_text out = {.allocator = call->allocator};
    kith_gen_header header = {.out = &out, .cpp = kith_cli_value(call, "cpp") != NULL};
    kith_cli_exit result = kith_gen_plan(&header, project->registry, prefix ? prefix : "")
                               ? mark_skipped(call, &header)
                               : kith_cli_no_memory();
    if (result == KITH_CLI_OK) {
        write_header(&header, project->registry);
    }
    out.failed |= !kith_gen_release(&header);
    if (result == KITH_CLI_OK) {
        result = kith_cli_write_text(call, call->output, &out);
    }
    kith_text_release(&out);
    return result;
}

static kith_cli_exit run(kith_cli_call *call) {
    const char *prefix = kith_cli_value(call, "prefix");
    if (prefix && !is_prefix(prefix)) {
        kith_cli_fail("'%s' cannot start a C name", prefix);
        kith_cli_hint("use a letter, then letters, digits and single underscores, such as 'game_'");
        return KITH_CLI_TROUBLE;
    }
    call->no_mods = !kith_cli_value(call, "with-mods");
    return kith_cli_with_project(call, generate);
}

static const kith_cli_option options[] = {
    KITH_CLI_OUTPUT("FILE.h", "the header to write"),
    {.name = "cpp", .help = "for <kith/kith.hpp>: typed lists and maps, and binding by type"},
    {.name = "prefix", .value = "TEXT", .help = "start every name in the header with this"},
    {.name = "skip",
     .value = "COMPONENT",
     .help = "leave out one that the game declares and binds itself; repeatable",
     .repeatable = true},
    {.name = "with-mods", .help = "also the mods' types, which the game then cannot load without"},
    KITH_CLI_KEEP_GOING,
};

const kith_cli_command kith_cli_gen_command = {
    .name = "gen",
    .usage = "-o FILE.h",
    .summary = "Write C structs, enums and bindings for the schemas",
    .details =
        "The header is rewritten only when it changes. Without --cpp it is both C17 and C++17.\n"
        "Its schema_bind() binds every type that the game has not bound already.\n",
    KITH_CLI_OPTIONS(options),
    .run = run,
};
