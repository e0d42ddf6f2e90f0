"""Each rule passes a small sound tree, and fails it once it is broken in that one way."""

import json
import subprocess
import tempfile
import unittest
from pathlib import Path

from rules import problems
from symbols import read_symbols
from tree import Tree

FOLDERS = ["registry/reflect", "world", "world/storage", "world/query", "document", "loader",
           "tools/kith/view", "tools/kith/commands"]
HEADERS = ["src/registry/reflect/traits.h", "src/world/world.h", "src/world/storage/storage.h",
           "src/world/storage/state.h", "src/world/storage/rows.h", "src/world/query/query.h", "src/loader/load.h",
           "src/document/document.h", "tools/kith/view/printer.h", "tools/kith/commands/show.h"]


def header(name, body=""):
    guard = Path(name).stem.upper()
    return f"#ifndef {guard}\n#define {guard}\n{body}\n#endif\n"


def found(changes):
    files = {
        "docs/architecture.md": "# Map\n\n## Folders\n\n" + "".join(f"| `{name}` | job |\n" for name in FOLDERS),
        "include/kith/kith.h": "void kith_public(void);\n",
        "src/world/query/query.c": "void kith_query(void) {}\n",
        **{name: header(name) for name in HEADERS},
    }
    files.update({name: header(name, text) if name in HEADERS else text for name, text in changes.items()})
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        commands = []
        for name, text in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text)
            if name.endswith(".c") and "unbuilt" not in name:
                command = f"cc -Isrc -o {name}.o -c {name}"
                subprocess.run(command.split(), cwd=root, check=True)
                commands.append({"directory": folder, "file": str(root / name), "command": command})
        (root / "compile_commands.json").write_text(json.dumps(commands))
        tree = Tree(root)
        return list(problems(tree, read_symbols(tree, root), []))


class RulesTest(unittest.TestCase):
    def refused(self, changes, message):
        errors = found(changes)
        self.assertEqual(len(errors), 1, errors)
        self.assertIn(message, errors[0])

    def test_the_platform_outside_its_folder(self):
        self.refused({"src/loader/load.h": "#ifdef _WIN32\n#endif"}, "load.h:3: error: has _WIN32")
        self.refused({"src/loader/load.h": "#include <sys/stat.h>"}, "has <sys/stat.h>")

    def test_what_is_allowed(self):
        self.assertEqual(found({
            "src/world/world.h": '#include "world/query/query.h"\n#include "world/storage/state.h"',
            "src/world/storage/rows.h": '#include "state.h"',
            "src/loader/load.h": '#include "world/storage/storage.h"\n/* kind > KITH_KIND_MAP */',
            "src/loader/load_posix.c": "void kith_query(void);\nvoid kith_load(void) { kith_query(); }\n",
            "src/loader/public.c": "void kith_public(void) {}\n",
            "src/registry/reflect/traits.h": "#define NAMED(kind) (kind >= KITH_KIND_ENUM)",
        }), [])

    def test_a_stale_table(self):
        self.refused({"src/world/new/new.h": header("new")}, "no row for src/world/new")
        rows = "".join(f"| `{name}` | job |\n" for name in [*FOLDERS, "gone"])
        self.refused({"docs/architecture.md": "\n## Folders\n" + rows}, "a row for src/gone")

    def test_a_circle_through_a_layers_root(self):
        self.refused({
            "src/world/world.c": "void kith_query(void);\nvoid kith_world(void) { kith_query(); }\n",
            "src/world/query/query.c": "void kith_world(void);\nvoid kith_query(void) { kith_world(); }\n",
        }, "across folders: src/world/query/query.c, src/world/world.c")

    def test_an_include_against_the_order(self):
        for name, included in [("src/world/storage/rows.h", "world/query/query.h"),
                               ("src/world/storage/rows.h", "../query/query.h"),
                               ("src/world/world.h", "loader/load.h"),
                               ("tools/kith/view/printer.h", "commands/show.h")]:
            self.refused({name: f'#include "{included}"'}, f"{name}:3: error: includes")

    def test_a_parser_in_the_runtime(self):
        self.refused({"src/world/world.h": "#if 0\n#include <yaml.h>\n#endif"}, "includes yaml.h")

    def test_a_call_against_the_order(self):
        code = "void kith_query(void);\nvoid kith_rows(void) { kith_query(); }\n"
        self.refused({"src/world/storage/rows.c": code}, "uses kith_query")

    def test_a_file_that_is_not_built(self):
        self.refused({"src/world/unbuilt.c": ""}, "its calls are unknown")

    def test_reaching_into_the_storage(self):
        self.refused({"src/world/world.h": '#include "world/storage/rows.h"'}, "use storage.h")
        self.refused({"src/world/query/query.h": '#include "world/storage/state.h"'}, "use storage.h")

    def test_kinds_by_order(self):
        for code in ("a->kind >= KITH_KIND_MAP", "KITH_KIND_MAP < k", "k - KITH_KIND_VEC2", "a->kind < b->kind",
                     "k <= (int)KITH_KIND_ANY"):
            self.refused({"src/loader/load.h": f"#define TEST ({code})"}, "load.h:3: error: relies on the order")

    def test_a_job_without_a_header(self):
        self.refused({"src/loader/lone.c": "void kith_lone(void) {}\n"}, "the private kith_lone")

    def test_headers_that_clash(self):
        for other in ("typedef char kith_t;", "extern kith_t needs_another_header;"):
            self.refused({"src/loader/load.h": "typedef int kith_t;", "src/world/world.h": other}, "kith_t")
        self.refused({"src/loader/world.h": header("world")}, "has the include guard of")
        self.refused({"src/loader/bare.h": ""}, "has no include guard")


if __name__ == "__main__":
    unittest.main()
