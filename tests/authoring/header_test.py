"""kith gen: the header compiles cleanly everywhere, and the file is handled with care."""

import json
import os
import re
import shutil
import unittest

from harness import AWKWARD, PROJECTS, ROOT, Case, main

WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Wcast-qual", "-Wundef",
            "-Werror", "-fsyntax-only", "-I", ROOT / "include"]
C = ["-x", "c", "-std=c17"]
CPP = ["-x", "c++", "-std=c++17"]
COMPILERS = [command for command in (
    ["gcc", *C],
    ["gcc", "-x", "c", "-std=gnu17", "-fshort-enums"],
    ["clang", *C],
    ["g++", *CPP],
    ["clang++", *CPP],
    ["x86_64-w64-mingw32-gcc", *C],
) if shutil.which(command[0])]
STANDARD_HEADERS = """assert ctype errno fenv float inttypes limits locale math setjmp signal stdio
    stdlib string time wchar""".split()


class Header(Case):
    def compile(self, compiler, *flags, status=0):
        includes = "".join(f"#include <{name}.h>\n" for name in STANDARD_HEADERS)
        self.write("user.c", includes + '#include "game.h"\n#include "game.h"\n')
        return self.command(*compiler, *WARNINGS, *flags, "user.c", status=status)

    def test_compiles_without_warnings(self):
        self.assertTrue(COMPILERS)
        for project in PROJECTS:
            self.kith("gen", "-p", project, "-o", "game.h")
            for compiler in COMPILERS:
                with self.subTest(project=project.name, compiler=compiler):
                    self.compile(compiler)

    @unittest.skipUnless(shutil.which("clang"), "no clang")
    def test_compiles_for_32_bit_targets(self):
        """One aligns 64-bit numbers to 4 bytes, the other to 8. Their C libraries are not at hand."""
        self.kith("gen", "-p", AWKWARD, "-o", "game.h")
        self.write("stdio.h", "typedef struct FILE FILE;\n")
        for target in ("i686-linux-gnu", "armv7-none-eabi"):
            for language in (C, CPP):
                self.command("clang", *language, f"--target={target}", "-ffreestanding", "-I.",
                             *WARNINGS, "game.h")

    def test_any_word_of_the_standard_headers_can_be_a_name(self):
        self.write("game.h", "")
        self.compile(COMPILERS[0])
        expanded = self.command(COMPILERS[0][0], "-D_GNU_SOURCE", "-E", "-P", "-dD", "user.c")
        words = sorted(set(re.findall(r"\b[A-Za-z]\w*", expanded)))
        self.assertGreater(len(words), 1000)
        types = [{"component": "Everything", "fields": dict.fromkeys(words, "u8")},
                 *({"enum": word, "values": ["t"]} for word in words
                   if not re.fullmatch(r"bool|string|any|[iuf]\d+", word))]
        self.write("schemas/a.json", json.dumps(types))
        self.kith("gen", "-o", "game.h")
        self.compile(COMPILERS[0], "-D_GNU_SOURCE")

    def test_a_huge_enum_compiles(self):
        values = [f"value_number_{number}" for number in range(600)]
        self.write("schemas/a.json", json.dumps({"enum": "Many", "values": values}))
        self.kith("gen", "-o", "game.h")
        self.compile(COMPILERS[0])

    def test_no_types_at_all_compile(self):
        self.write("data/a.yaml", "id: nothing")
        self.kith("gen", "-o", "game.h")
        self.compile(COMPILERS[0])

    def test_another_layout_does_not_compile(self):
        self.kith("gen", "-p", AWKWARD, "-o", "game.h")
        header = self.folder / "game.h"
        packed = "#pragma pack(1)\ntypedef struct Area {"
        self.write("game.h", header.read_text("utf-8").replace("typedef struct Area {", packed))
        self.assertIn("the layout is not the schema", self.compile(COMPILERS[0], status=None))

    def test_docs_are_comments_without_control_characters(self):
        self.kith("gen", "-p", AWKWARD, "-o", "game.h")
        text = (self.folder / "game.h").read_text("utf-8")
        self.assertIn("/* Hit points. */\ntypedef struct Health {\n    /* When unhurt. */\n"
                      "    int32_t max; /* default 10, min 1 */\n} Health;", text)
        self.assertNotRegex(text, "[\x1b\u202e]")

    def test_is_rewritten_only_when_it_changes(self):
        self.write("schemas/a.yaml", "{component: A, fields: {x: i32}}")
        self.kith("gen", "-o", "game.h")
        header = self.folder / "game.h"
        os.utime(header, (1, 1))
        self.write("data/a.yaml", "id: new")
        self.assertIn("up to date", self.kith("gen", "-o", "game.h"))
        self.write("schemas/a.yaml", "{component: A, fields: {x: i33}}")
        self.assertIn("i33", self.kith("gen", "-o", "game.h", status=1))
        self.assertEqual(header.stat().st_mtime, 1)
        self.write("schemas/a.yaml", "{component: A, fields: {x: i64}}")
        self.kith("gen", "-o", "game.h")
        self.assertIn("int64_t x;", header.read_text())

    def test_wrong_options_write_nothing(self):
        for option, value in (("--prefix", "2d"), ("--prefix", "a-b"), ("--skip", "Helth"),
                              ("--skip", "Drop")):
            self.assertIn(value, self.kith("gen", "-p", AWKWARD, "-o", "a.h", option, value, status=2))
        self.assertEqual(list(self.folder.iterdir()), [])


if __name__ == "__main__":
    main()
