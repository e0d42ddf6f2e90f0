"""docs/guide.md, followed from top to bottom against an installed Kith.

A block after a line that ends in `name`: is that file. A `console` block holds commands with their
output, where "..." stands for any lines. The game is left running while the blocks after it apply."""

import re
import shlex
import subprocess
import sys
import threading

from harness import ROOT, SKIPPED, Case, cache_value, main

BLOCK = re.compile(r"^(?:[^\n]*`([^`\n]+)`:\n\n)?```(\w+)\n(.*?)^```", re.M | re.S)
GAME = "build/dungeon"


class Guide(Case):
    game = None

    def start_game(self, folder):
        self.game = subprocess.Popen([folder / GAME], cwd=folder, stdout=subprocess.PIPE,
                                     stderr=subprocess.STDOUT, text=True)
        deadline = threading.Timer(60, self.game.kill)
        deadline.start()
        for undo in (self.game.communicate, self.game.kill, deadline.cancel):
            self.addCleanup(undo)

    def await_lines(self, expected):
        """How much poison has been taken depends on the moment, but it never starts over."""
        for line in expected.splitlines():
            pattern = re.escape(re.sub(r"taken \d+", "taken N", line)).replace(r"taken\ N", r"taken (\d+)")
            for printed in self.game.stdout:
                taken = re.search(r"taken (\d+)", printed)
                if taken:
                    self.assertGreater(int(taken[1]), self.taken)
                    self.taken = int(taken[1])
                if re.search(pattern, printed):
                    break
            else:
                self.fail(f"the game never printed {line!r}")

    def run_console(self, text, folder):
        for command, expected in re.findall(r"^\$ (.*)\n((?:[^$\n].*\n|\n)*)", text, re.M):
            words = shlex.split(command)
            if words[0] == "cd":
                folder = folder / words[1]
            elif words[0] == GAME:
                self.start_game(folder)
                self.await_lines(expected)
            else:
                printed = self.command(*words, folder=folder, status=1 if "error:" in expected else 0)
                pattern = re.escape(expected).replace(re.escape("...\n"), r"(.*\n)*")
                self.assertRegex(printed, rf"\A{pattern}\Z" if expected else "|", command)
        return folder

    def test_every_step(self):
        self.install()
        self.taken = 0
        folder = self.folder
        for name, language, text in BLOCK.findall((ROOT / "docs/guide.md").read_text("utf-8")):
            if language == "console":
                folder = self.run_console(text, folder)
            elif language == "text":
                self.await_lines(text)
            elif name:
                self.write(folder / name, text)
        self.assertIsNone(self.game.poll())


if __name__ == "__main__":
    if cache_value("KITH_HOT_RELOAD").upper() in ("OFF", "0", "FALSE", "NO"):
        sys.exit(SKIPPED)
    main()
