"""The public names of a release, and the C file and the C++ file that compile and link only while they all hold.

Each line of api.txt is a kind, a name and a detail, between tabs:

    symbol, inline   a function that a library exports or a header defines, and its type
    header           -
    macro            its parameters, if it has any
    constant         an enum's value, and its number
    limit            a value of an enum without a name, which may grow, and its number
    type             what it stands for
    member           Struct.member, in order, and its type if that has a name
    cpp              a name in namespace kith, or Class::member of a class there that is no template

Usage: api.py API.TXT OUTPUT.C OUTPUT.CPP
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Entry = tuple[str, str, str]

# Their comments keep programs away from these, so a later release may put them to other uses.
PRIVATE_MEMBERS = ("cursor", "disturbances", "reserved")
PRIVATE_NAMES = re.compile(r"kith/lookup\.h|kith_lookup|KITH_LOOKUP_|kith_inline_|kith_record_table"
                           r"|KITH_OVERRIDE_(WHOLE|MEMBER|NAMED)$|KITH_TYPE_AT$|KITH_VALUE_ASSOCIATION$")


def type_of(node: dict[str, Any]) -> str:
    text: str = node["type"]["qualType"]
    return "-" if "unnamed" in text else text


def declared(node: dict[str, Any]) -> Iterator[Entry]:
    """The entries for one declaration in clang's syntax tree."""
    name, parts = node.get("name", ""), node.get("inner", [])
    if node["kind"] == "FunctionDecl":
        yield "inline" if node.get("storageClass") == "static" else "symbol", name, type_of(node)
    elif node["kind"] == "TypedefDecl":
        yield "type", name, type_of(node)
    elif node["kind"] == "EnumDecl":
        number = -1
        for value in (part for part in parts if part["kind"] == "EnumConstantDecl"):
            given = [part["value"] for part in value.get("inner", []) if part["kind"] == "ConstantExpr"]
            number = int(given[0]) if given else number + 1
            yield "constant" if name else "limit", value["name"], str(number)
    elif node["kind"] == "RecordDecl":
        for member in parts:
            if member["kind"] == "FieldDecl" and member["name"] not in PRIVATE_MEMBERS:
                yield "member", f"{name}.{member['name']}", type_of(member)


def cpp_names(scope: dict[str, Any]) -> Iterator[str]:
    """The public names in a namespace or a class, without constructors and operators."""
    public = scope.get("tagUsed") != "class"
    for node in scope.get("inner", []):
        name = node.get("name", "")
        if node["kind"] == "AccessSpecDecl":
            public = node["access"] == "public"
        elif (public and name.isidentifier() and name not in ("detail", scope["name"])
              and "parentDeclContextId" not in node and not node.get("isImplicit")):
            yield name
            if node["kind"] == "CXXRecordDecl" and scope["kind"] == "NamespaceDecl":
                yield from (f"{name}::{member}" for member in cpp_names(node))


def list_cpp(include: Path) -> list[Entry]:
    trees = subprocess.check_output(
        ["clang", "-std=c++17", f"-I{include}", "-fsyntax-only", "-Xclang", "-ast-dump=json",
         "-Xclang", "-ast-dump-filter=kith", "-xc++", str(include / "kith/kith.hpp")], encoding="utf-8")
    nodes = json.loads("[" + trees.replace("\n}\n{", "\n},{") + "]")
    names = {name for node in nodes if node["kind"] == "NamespaceDecl" for name in cpp_names(node)}
    return [("cpp", name, "-") for name in sorted(names)]


def list_api(include: Path) -> str:
    """The text of api.txt for these headers. Needs clang."""
    source = "".join(f"#include <kith/{header.name}>\n" for header in sorted(include.glob("kith/*.h")))

    def clang(*options: str) -> str:
        return subprocess.check_output(["clang", "-std=c17", f"-I{include}", *options, "-xc", "-"],
                                       input=source, encoding="utf-8")

    macros = re.findall(r"^#define (KITH_\w+)(\(.*?\))?", clang("-E", "-dM"), re.MULTILINE)
    entries = [("macro", name, parameters or "-") for name, parameters in sorted(macros) if not name.endswith("_H")]
    for node in json.loads(clang("-fsyntax-only", "-Xclang", "-ast-dump=json"))["inner"]:
        if node.get("name", "").startswith("kith_") or node["kind"] == "EnumDecl":
            entries += (entry for entry in declared(node) if entry[1].lower().startswith("kith_"))
    headers = [("header", f"kith/{header.name}", "-") for header in sorted(include.glob("kith/*.h"))]
    entries = headers + entries + list_cpp(include)
    return "".join("\t".join(entry) + "\n" for entry in entries if not PRIVATE_NAMES.match(entry[1]))


def check_source(api: str) -> Iterator[str]:
    """The lines of the C file."""
    def holds(condition: str, name: str) -> str:
        return f'_Static_assert({condition}, "{name} is not as released");'

    def same_type(value: str, released: str, name: str) -> str:
        return holds(f"__builtin_types_compatible_p(__typeof__({value}), {released})", name)

    yield "#define QUOTED(...) #__VA_ARGS__\n#define EXPANDED(...) QUOTED(__VA_ARGS__)"
    last_member: dict[str, str] = {}
    for kind, name, detail in (line.split("\t") for line in api.splitlines()):
        if kind == "header":
            yield f"#include <{name}>"
        elif kind == "macro":
            yield f'#ifndef {name}\n#error "{name} is gone"\n#endif'
            if detail != "-":
                yield holds(f"sizeof EXPANDED({name}{detail})", name)  # it takes as many arguments
        elif kind == "constant":
            yield holds(f"{name} == {detail}", name)
        elif kind == "limit":
            yield holds(f"{name} >= {detail}", name)
        elif kind == "type":
            # A struct may get another tag; its members are checked one by one.
            yield same_type(name, name if re.fullmatch(r"(struct|enum) \w+|-", detail) else detail, name)
        elif kind == "member":
            struct, member = name.split(".")
            value = f"(({struct} *)0)->{member}"
            yield same_type(value, f"__typeof__({value})" if detail == "-" else detail, name)
            if struct in last_member:
                yield holds(f"offsetof({struct}, {last_member[struct]}) < offsetof({struct}, {member})", name)
            last_member[struct] = member
        elif kind != "cpp":
            yield same_type(name, detail, name)
            yield f"__typeof__({name}) *const released_{name} = {name};"


def check_cpp_source(api: str) -> Iterator[str]:
    """The lines of the C++ file."""
    yield "#include <kith/kith.hpp>"
    for number, name in enumerate(re.findall(r"^cpp\t(\S+)", api, re.MULTILINE)):
        owner = name.rpartition("::")[0]
        scope = f"struct released_{number} : kith::{owner}" if owner else f"namespace released_{number}"
        yield f"{scope} {{ using kith::{name}; }};"


if __name__ == "__main__":
    for output, check in zip(sys.argv[2:], (check_source, check_cpp_source)):
        Path(output).write_text("\n".join(check(Path(sys.argv[1]).read_text("utf-8"))) + "\n", "utf-8")
