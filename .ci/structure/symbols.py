"""What each source file defines and uses, from the object files of a build."""

import json
import shlex
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

from tree import Tree


@dataclass
class Symbols:
    defined: set[str] = field(default_factory=set)
    used: set[str] = field(default_factory=set)


def read_symbols(tree: Tree, build: Path) -> dict[Path, Symbols]:
    sources = {(tree.root / file).resolve(): file for file in tree.files}
    objects: dict[str, Path] = {}
    for entry in json.loads((build / "compile_commands.json").read_text(encoding="utf-8")):
        if file := sources.get(Path(entry["file"]).resolve()):
            words = shlex.split(entry["command"])
            objects[str(Path(entry["directory"], words[words.index("-o") + 1]))] = file

    result = {file: Symbols() for file in objects.values()}
    listing = subprocess.run(["nm", "-A", "-P", "-g", *objects], stdout=subprocess.PIPE, text=True, check=True)
    for line in listing.stdout.splitlines():
        path, _, rest = line.rpartition(": ")
        name, kind = rest.split()[:2]
        symbols = result[objects[path]]
        # Mach-O puts an underscore before each name, and the sanitizers add names of their own.
        if not name.startswith("__"):
            (symbols.used if kind == "U" else symbols.defined).add(name.removeprefix("_"))
    return result
