#!/usr/bin/env python3
"""Checks that each folder of src/ includes only its own headers and those of the layers below."""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

LAYERS = ["base", "registry", "binding", "world", "factory", "patch", "persist", "document", "loader", "reload"]

# Headers from outside src/ that a layer must not reach, with the lowest one that may.
LOWEST_USER = {
    "cJSON.h": "document",
    "cjson/cJSON.h": "document",
    "yaml.h": "document",
    "cyaml/cyaml.h": "loader",
    "kith/loader.h": "loader",
    "kith/reload.h": "reload",
}

INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')


def layer_of(header: str, includer: Path, source: Path) -> str | None:
    for folder in (includer.parent, source):
        path = Path(os.path.normpath(folder / header))
        if path.is_file() and path.is_relative_to(source):
            return path.relative_to(source).parts[0]
    return LOWEST_USER.get(header)


def problems(source: Path) -> Iterator[str]:
    for path in sorted(source.rglob("*.[ch]")):
        name = path.relative_to(source.parent)
        own = name.parts[1]
        if own not in LAYERS:
            yield f"{name}: error: '{own}' is not one of the layers"
            continue
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            match = INCLUDE.match(line)
            other = layer_of(match[1], path, source) if match else None
            if other in LAYERS[LAYERS.index(own) + 1 :]:
                yield f"{name}:{number}: error: {own} includes a header of {other}, which is above it"


def main() -> int:
    found = list(problems(Path(__file__).resolve().parents[1] / "src"))
    for problem in found:
        print(problem, file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
