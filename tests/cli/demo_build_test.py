"""The default build of a checkout whose sample data is broken."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import KITH, ROOT


@unittest.skipUnless(shutil.which("ninja"), "needs Ninja, to list the build's commands")
class DemoBuildTest(unittest.TestCase):
    def succeed(self, command, **options):
        done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=240, **options)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def test_broken_data_fails_no_step_that_runs_kith(self):
        """Only those steps read the sample, and compiling all the rest again would be slow."""
        with tempfile.TemporaryDirectory() as folder:
            source, build = Path(folder, "my kith"), Path(folder, "build")
            for name in ("include", "src", "tools", "schemas", "data"):
                shutil.copytree(ROOT / name, source / name)
            for name in ("CMakeLists.txt", "kith.yaml"):
                shutil.copy(ROOT / name, source)
            (source / "data/typo.yaml").write_text("id: typo\ncomponents: {Helth: {}}\n")
            (source / "data/cut.yaml").write_text("id: [")

            self.succeed([os.environ["KITH_CMAKE"], "-G", "Ninja", "-S", source, "-B", build,
                          f"-DKITH_EXECUTABLE={KITH}", "-DKITH_BUILD_TESTS=OFF", "-DKITH_INSTALL=OFF"])
            commands = self.succeed(["ninja", "-t", "commands", "all"], cwd=build)
            self.assertIn("-o kith_demo", commands)
            for command in commands.splitlines():
                if KITH in command:
                    self.succeed(command, shell=True, cwd=build)
            self.assertIn("Health", next(build.rglob("components.h")).read_text())
