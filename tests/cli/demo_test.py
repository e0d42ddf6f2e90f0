"""The demo, run without a display on a copy of the sample game."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import KITH, ROOT, environment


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

    def play(self, status, *options):
        """Returns the last frame, whose pixels are blue, green and red, and the errors."""
        done = subprocess.run(
            [os.environ["KITH_DEMO"], ".", "--frames", "1", "--screenshot", "shot.bmp", *options],
            cwd=self.folder,
            env=environment(SDL_VIDEODRIVER="dummy", SDL_RENDER_DRIVER="software"),
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )
        self.assertEqual(done.returncode, status, done.stderr)
        return (self.folder / "shot.bmp").read_bytes(), done.stderr

    def saved_after(self, keys):
        """The entities in the save. Escape must end the run."""
        self.play(0, "--frames", "1000000", "--keys", keys + ",Escape")
        inspected = subprocess.run([KITH, "inspect", "siege.save", "--format", "json"], cwd=self.folder,
                                   env=environment(), capture_output=True, encoding="utf-8", check=True)
        return json.loads(inspected.stdout)["entities"]

    def test_the_keys_pause_save_load_and_restart(self):
        self.edit("data/world/siege.yaml", "head_start: 30", "head_start: 0")
        start = self.saved_after("Space,F5")
        # Paused, the battle that F9 loads is the one that F5 saves again.
        self.assertEqual(self.saved_after("Space,F9,F5"), start)
        # X does nothing but let a frame pass.
        played = self.saved_after("X,X,X,X,X,X,Space,F5")
        self.assertGreater(len(played), len(start))
        self.assertEqual(len(self.saved_after("Space,F9,F5")), len(played))
        self.assertEqual(len(self.saved_after("Space,F9,R,F5")), len(start))

    def test_a_missing_save_and_an_unknown_key_are_reported(self):
        self.edit("data/world/siege.yaml", "head_start: 30", "head_start: 0")
        self.assertIn("siege.save", self.play(1, "--keys", "F9")[1])
        self.assertIn("Usage", self.play(2, "--keys", "Spcae")[1])

    def test_hurt_orcs_are_enraged(self):
        self.edit("data/world/siege.yaml", "head_start: 30", "head_start: 1")
        self.edit("data/world/siege.yaml", "monster: goblin,", "monster: orc,")
        self.assertNotIn('"enraged"', json.dumps(self.saved_after("F5")))
        self.edit("data/monsters/goblins.yaml", "{mode: enraged}", "{mode: enraged, wounded: 0}")
        self.edit("data/world/siege.yaml", "position: [70, 130]", "position: [600, 190]")
        self.assertIn('"enraged"', json.dumps(self.saved_after("F5")))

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
