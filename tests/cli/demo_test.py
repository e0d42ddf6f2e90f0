"""The demo, run without a display on a copy of the sample game."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import ROOT, environment


class DemoTest(unittest.TestCase):
    def setUp(self):
        temporary = tempfile.TemporaryDirectory()
        self.addCleanup(temporary.cleanup)
        self.folder = Path(temporary.name)
        for name in ("schemas", "data"):
            shutil.copytree(ROOT / name, self.folder / name)

    def edit(self, name, old, new):
        path = self.folder / name
        self.assertIn(old, path.read_text())
        path.write_text(path.read_text().replace(old, new))

    def play(self, status):
        """Returns the last frame, whose pixels are blue, green and red, and the errors."""
        done = subprocess.run(
            [os.environ["KITH_DEMO"], ".", "--frames", "1", "--screenshot", "shot.bmp"],
            cwd=self.folder,
            env=environment(SDL_VIDEODRIVER="dummy", SDL_RENDER_DRIVER="software"),
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )
        self.assertEqual(done.returncode, status, done.stderr)
        return (self.folder / "shot.bmp").read_bytes(), done.stderr

    def test_monsters_take_their_colour_from_the_data(self):
        self.edit("data/world/siege.yaml", "head_start: 30", "head_start: 12")
        self.edit("data/monsters/goblins.yaml", "#84cc16", "#ff00ff")
        picture, errors = self.play(status=0)
        self.assertEqual(errors, "")
        self.assertGreater(picture.count(b"\xff\x00\xff"), 1000)

    def test_broken_data_is_shown_and_is_no_crash(self):
        self.edit("data/monsters/goblins.yaml", "Sprite:", "Sprit:")
        picture, errors = self.play(status=1)
        self.assertIn("did you mean 'Sprite'?", errors)
        error_red = bytes([129, 129, 252])
        self.assertGreater(picture.count(error_red), 1000)
