"""Checks the structure of src/ and tools/kith.

usage: check.py BUILD_FOLDER [COMPILER FLAG...]

The build has compiled the libraries and the command. The flags find the parsers' headers.
"""

import sys
from pathlib import Path

from rules import problems
from symbols import read_symbols
from tree import Tree


def main(build: str, *flags: str) -> int:
    tree = Tree(Path(__file__).resolve().parents[2])
    found = list(problems(tree, read_symbols(tree, Path(build)), list(flags)))
    for problem in found:
        print(problem, file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 1 else __doc__)
