"""What the authoring tests share. Each is run as `NAME_test.py BUILD_FOLDER [PROJECT...]`."""

import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
AWKWARD = HERE / "awkward"
WORKSHOP = ROOT / "tests/registry/workshop"
BUILD = Path(sys.argv[1]).resolve()
PROJECTS = [Path(path).resolve() for path in sys.argv[2:]] or [ROOT, AWKWARD, WORKSHOP]
SKIPPED = 77


def cache_value(name):
    found = re.search(rf"^{name}:\w+=(.*)$", (BUILD / "CMakeCache.txt").read_text(), re.M)
    return found[1] if found else ""


class Case(unittest.TestCase):
    """A test with a folder of its own, in which its commands run."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="kith test ")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name).resolve()
        self.environment = dict(os.environ)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def command(self, *words, status=0, folder=None):
        """Returns all that it printed. A `status` of None stands for any failure."""
        done = subprocess.run([str(word) for word in words], cwd=folder or self.folder,
                              env=self.environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                              encoding="utf-8", errors="replace", timeout=240)
        if status is None:
            self.assertNotEqual(done.returncode, 0, done.stdout)
        else:
            self.assertEqual(done.returncode, status, done.stdout[-4000:])
        return done.stdout

    def kith(self, *words, status=0):
        return self.command(BUILD / "kith", *words, status=status)

    def install(self):
        """Installs the build, and has later commands find it as a user's would."""
        prefix = self.folder / "prefix"
        self.command("cmake", "--install", BUILD, "--prefix", prefix)
        sanitizers = cache_value("KITH_SANITIZE")
        self.environment.update(
            PATH=f"{prefix / 'bin'}{os.pathsep}{os.environ['PATH']}",
            CC=cache_value("CMAKE_C_COMPILER"),
            LDFLAGS=cache_value("CMAKE_C_FLAGS"),  # such as --coverage, which needs its library
            CFLAGS="-Wall -Wextra -Werror" + (f" -fsanitize={sanitizers}" if sanitizers else ""))


def main():
    unittest.main(argv=sys.argv[:1])
