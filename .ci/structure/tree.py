"""The source files, and the order of their folders, which docs/architecture.md gives."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

MAP = Path("docs/architecture.md")
SOURCE = Path("src")
CLI = Path("tools/kith")

COMMENT_OR_LITERAL = re.compile(r"""/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'""", re.DOTALL)
INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')


def layer_of(folder: Path) -> Path:
    return CLI if folder.is_relative_to(CLI) else Path(*folder.parts[:2])


class Tree:
    """A checkout. All other paths are relative to its root."""

    def __init__(self, root: Path) -> None:
        self.root = root
        section = self.text(MAP).partition("\n## Folders\n")[2].partition("\n## ")[0]
        names = re.findall(r"^\| *`([^`]+)`", section, re.MULTILINE)
        self.folders = [Path(name) if Path(name).is_relative_to(CLI) else SOURCE / name for name in names]
        self.files = self.files_in(SOURCE, CLI)

    def text(self, file: Path) -> str:
        return (self.root / file).read_text(encoding="utf-8")

    def code(self, file: Path) -> str:
        """Without comments and literals, but with the same line numbers."""
        return COMMENT_OR_LITERAL.sub(lambda match: "\n" * match[0].count("\n"), self.text(file))

    def files_in(self, *folders: Path) -> list[Path]:
        found = (path for folder in folders for path in (self.root / folder).rglob("*"))
        return sorted(path.relative_to(self.root) for path in found if path.suffix in (".c", ".h", ".cpp", ".hpp"))

    def includes(self, file: Path) -> Iterator[tuple[int, Path]]:
        """Each line number with its header: the file if it is a private one, else the name as written."""
        for number, line in enumerate(self.text(file).splitlines(), 1):
            if match := INCLUDE.match(line):
                places = (Path(os.path.normpath(folder / match[1])) for folder in (file.parent, SOURCE, CLI))
                yield number, next((place for place in places if (self.root / place).is_file()), Path(match[1]))

    def may_use(self, user: Path, used: Path) -> bool:
        """For two folders. One that the table lacks passes here, since it has an error of its own."""
        if user not in self.folders or used not in self.folders:
            return True
        if layer_of(user) == layer_of(used) and layer_of(user) in (user, used):
            return True
        return self.folders.index(used) <= self.folders.index(user)
