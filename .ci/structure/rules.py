"""The rules of the source's structure. Each yields a message for each place that breaks it."""

import os
import re
import shlex
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from symbols import Symbols
from tree import CLI, MAP, SOURCE, Tree, layer_of

STORAGE = SOURCE / "world/storage"
REFLECT = SOURCE / "registry/reflect"
PUBLIC = Path("include")
TOOLS = Path("tools")

# Headers from outside the folders, each with the first layer that may include it.
FIRST_USER = {
    Path("cJSON.h"): SOURCE / "document",
    Path("cjson/cJSON.h"): SOURCE / "document",
    Path("yaml.h"): SOURCE / "document",
    Path("cyaml/cyaml.h"): SOURCE / "loader",
    Path("kith/loader.h"): SOURCE / "loader",
    Path("kith/reload.h"): SOURCE / "reload",
}

SYSTEM = SOURCE / "base/os"
# The aligned allocation that all else rests on, and the sockets that libmicrohttpd asks for.
PLATFORM_FILES = [SOURCE / "base/memory.c", SOURCE / "inspector/http/server.c"]
PLATFORM = re.compile(r"\b(?:_WIN32|__linux__|__unix__|__APPLE__|__EMSCRIPTEN__)\b|"
                      r"<(?:windows|unistd|dirent|fcntl|poll|pthread|signal|io|(?:sys|netinet|arpa)/\w+)\.h>")

ENTRY_POINT = re.compile(r"main|kith_cli_\w+_command")

# clang-format puts spaces around each binary operator, which tells `>` from `->`.
ORDER = r"\s(?:[<>]=?|[-+])\s+(?:\(\w+\))?"
KIND = r"\bKITH_KIND_\w+"
KIND_ORDER = re.compile(rf"{ORDER}{KIND}|{KIND}{ORDER}|\bkind\s[<>]=?\s+[\w.>-]*\bkind\b")


def table_is_whole(tree: Tree) -> Iterator[str]:
    for folder in sorted({file.parent for file in tree.files} - set(tree.folders)):
        yield f"{MAP}: error: the table of folders has no row for {folder}"
    for folder in tree.folders:
        if not any(file.is_relative_to(folder) for file in tree.files):
            yield f"{MAP}: error: the table of folders has a row for {folder}, which holds no source"


def includes_follow_the_table(tree: Tree) -> Iterator[str]:
    for file in tree.files:
        for line, header in tree.includes(file):
            if not tree.may_use(file.parent, FIRST_USER.get(header, header.parent)):
                yield f"{file}:{line}: error: includes {header}, which belongs further down the table of folders"


def calls_follow_the_table(tree: Tree, symbols: dict[Path, Symbols]) -> Iterator[str]:
    homes = {name: file for file, found in symbols.items() for name in found.defined}
    for file in tree.files:
        if file.suffix == ".c" and file not in symbols:
            yield f"{file}: error: the build does not compile it, so its calls are unknown"
    for file, found in symbols.items():
        for name in sorted(found.used & homes.keys()):
            if not tree.may_use(file.parent, homes[name].parent):
                yield f"{file}: error: uses {name} of {homes[name]}, which is further down the table of folders"


def no_circle_crosses_a_folder(symbols: dict[Path, Symbols]) -> Iterator[str]:
    """The table lets a layer's root call its folders, so its order alone does not rule this out."""
    homes = {name: file for file, found in symbols.items() for name in found.defined}
    reached = {file: {homes[name] for name in found.used & homes.keys()} for file, found in symbols.items()}
    for middle in reached:
        for targets in reached.values():
            if middle in targets:
                targets |= reached[middle]
    circles = {tuple(sorted(other for other in reached[file] if file in reached[other])) for file in reached}
    for circle in sorted(circles):
        if len({file.parent for file in circle}) > 1:
            yield f"error: these call each other in a circle across folders: {', '.join(map(str, circle))}"


def storage_is_hidden(tree: Tree) -> Iterator[str]:
    for file in tree.files_in(SOURCE, TOOLS):
        allowed = ["storage.h", "state.h"] if file.parent == layer_of(STORAGE) else ["storage.h"]
        for line, header in tree.includes(file):
            if header.is_relative_to(STORAGE) and not file.is_relative_to(STORAGE) and header.name not in allowed:
                yield f"{file}:{line}: error: includes {header}; outside the storage, use storage.h"


def the_platform_is_in_one_folder(tree: Tree) -> Iterator[str]:
    for file in tree.files:
        code = "" if file.is_relative_to(SYSTEM) or file in PLATFORM_FILES else tree.code(file)
        for match in PLATFORM.finditer(code):
            line = code.count("\n", 0, match.end()) + 1
            yield f"{file}:{line}: error: has {match[0]}; what depends on the platform belongs in {SYSTEM}"


def kinds_have_no_order(tree: Tree) -> Iterator[str]:
    for file in tree.files_in(PUBLIC, SOURCE, TOOLS):
        code = "" if file.is_relative_to(REFLECT) else tree.code(file)
        for match in KIND_ORDER.finditer(code):
            line = code.count("\n", 0, match.end()) + 1
            yield f"{file}:{line}: error: relies on the order of kith_kind; ask the traits in {REFLECT}"


def each_job_has_a_header(tree: Tree, symbols: dict[Path, Symbols]) -> Iterator[str]:
    """`name.h` serves `name.c`, and parts of the same job such as `name_posix.c`."""
    public = {word for file in tree.files_in(PUBLIC) for word in re.findall(r"\w+", tree.code(file))}
    for file, found in symbols.items():
        words = file.stem.split("_")
        if any(file.with_name("_".join(words[:end + 1]) + ".h") in tree.files for end in range(len(words))):
            continue
        if private := sorted(name for name in found.defined - public if not ENTRY_POINT.fullmatch(name)):
            yield f"{file}: error: has no header of its own, and defines the private {', '.join(private)}"


def headers_go_together(tree: Tree, flags: list[str]) -> Iterator[str]:
    """Each compiles alone, and all in one file in either order, so any two do."""
    headers = [file for file in tree.files if file.suffix == ".h"]
    guards: dict[str, Path] = {}
    for header in headers:
        guard = re.match(r"\s*#ifndef (\w+)\n#define \1\n", tree.code(header))
        if not guard:
            yield f"{header}: error: has no include guard"
        elif guards.setdefault(guard[1], header) != header:
            yield f"{header}: error: has the include guard of {guards[guard[1]]}"

    groups = {"all": headers, "all-reversed": headers[::-1], **{f"alone-{i}": [h] for i, h in enumerate(headers)}}
    with tempfile.TemporaryDirectory() as folder:
        units = [Path(folder, f"{name}.c") for name in groups]
        for unit, group in zip(units, groups.values()):
            unit.write_text("".join(f'#include "{header}"\n' for header in group), encoding="utf-8")
        command = [*shlex.split(os.environ.get("CC", "cc")), "-std=c17", "-D_DEFAULT_SOURCE", "-Werror", *flags]
        command += ["-fsyntax-only", *(f"-I{path}" for path in (".", PUBLIC, SOURCE, CLI)), *map(str, units)]
        done = subprocess.run(command, cwd=tree.root, stderr=subprocess.PIPE, text=True, check=False)
    if done.returncode:
        yield f"error: the private headers do not compile, alone and together:\n{done.stderr}"


def problems(tree: Tree, symbols: dict[Path, Symbols], flags: list[str]) -> Iterator[str]:
    yield from table_is_whole(tree)
    yield from includes_follow_the_table(tree)
    yield from calls_follow_the_table(tree, symbols)
    yield from no_circle_crosses_a_folder(symbols)
    yield from storage_is_hidden(tree)
    yield from the_platform_is_in_one_folder(tree)
    yield from kinds_have_no_order(tree)
    yield from each_job_has_a_header(tree, symbols)
    yield from headers_go_together(tree, flags)
