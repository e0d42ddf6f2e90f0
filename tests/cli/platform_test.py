"""What must be alike on every system, and the paths that only Windows has."""

import os
import shutil
import subprocess
import unittest
from pathlib import Path

from support import COIN, KITH, TYPO, WINE, ProjectTest, environment

HARD = "patch: coin\ncomponents: {Tile: {column: 9}}\n"


class AlikeTest(ProjectTest):
    def messages(self):
        return [(each["file"], each["message"]) for each in self.json("validate", status=1)["diagnostics"]]

    def test_arguments_beyond_any_one_code_page(self):
        folder = self.project.rename(self.outside / "Zoë 剣 🗡")
        self.assertEqual(self.json("show", "coin", "-p", folder.name, cwd=self.outside), {"coin": COIN})
        self.assertIn("'ω \"ж\" \\'", self.refusal("show", 'ω "ж" \\', cwd=folder))

    def test_lines_end_in_a_line_feed_alone(self):
        self.write("data/rat.yaml", TYPO)
        for words in (["validate", "--format=json"], ["show", "rat"]):
            done = subprocess.run([KITH, *words], cwd=self.project, env=environment(), capture_output=True)
            self.assertIn(b"\n", done.stdout + done.stderr)
            self.assertNotIn(b"\r", done.stdout + done.stderr)

    def test_a_named_folder_in_other_letter_case(self):
        self.write("mods/hard/data/a.yaml", HARD)
        if (self.project / "MODS").exists():
            self.skipTest("this file system ignores letter case")
        self.write("kith.yaml", "mods: [Mods/hard, mods/Hard]\n")
        self.assertEqual(self.messages(), [("kith.yaml", "the folder 'Mods/hard' does not exist"),
                                           ("kith.yaml", "the folder 'mods/Hard' does not exist")])

    def test_an_asset_in_other_letter_case(self):
        self.write("kith.yaml", "assets: art\n")
        self.write("art/icons/rat.png", "")
        self.write("schemas/look.yaml", "component: Look\nfields: {images: list<asset>}\n")
        self.write("data/rat.yaml", "id: rat\ncomponents: {Look: {images: [icons/Rat.png, Icons/rat.png]}}\n")
        text = self.output("validate", status=1)
        self.assertEqual(text.count("did you mean 'icons/rat.png'?"), 2, text)


@unittest.skipUnless(WINE, "these paths are Windows's")
class WindowsTest(ProjectTest):
    def column(self, *words, **options):
        return self.json("show", "coin", *words, **options)["coin"]["components"]["Tile"]["column"]

    def mount(self, inside):
        """A new folder in the Wine prefix, with a copy of the project as `game` and a mod as `hard`."""
        folder = Path(os.environ["WINEPREFIX"], inside, self.outside.name)
        self.addCleanup(shutil.rmtree, folder)
        shutil.copytree(self.project, folder / "game")
        (folder / "hard/data").mkdir(parents=True)
        (folder / "hard/data/a.yaml").write_text(HARD)
        return folder

    def check_root(self, folder, root):
        self.assertEqual(self.column("-p", rf"{root}\game"), 3)
        self.assertEqual(self.column("--mod", rf"{root}\hard"), 9)
        self.assertEqual(self.column("-p", rf"{root}\game", "--mod", rf"{root}\hard"), 9)
        self.write("kith.yaml", rf"mods: ['{root}\hard']")
        self.assertEqual(self.column(), 9)
        self.output("pack", "-o", rf"{root}\out\deep\game.pack")
        self.assertEqual(self.column("-p", folder / "out/deep/game.pack"), 9)
        (folder / "game/data/rat.yaml").write_text(TYPO)
        shown = root.replace("\\", "/") + "/game/data/rat.yaml:3:3: error"
        self.assertIn(shown, self.output("validate", rf"{root}\game\data\rat.yaml", status=1))

    def test_another_drive(self):
        self.check_root(self.mount("drive_c"), rf"C:\{self.outside.name}")

    def test_a_shared_folder(self):
        """Wine finds a share in this folder, and asks no network."""
        self.check_root(self.mount("dosdevices/unc/studio/work"), rf"\\studio\work\{self.outside.name}")

    def test_backslashes(self):
        self.assertEqual(self.output("pack", "-o", r"out\deep\game.pack"), "wrote out/deep/game.pack\n")
        self.write("mods/hard/data/a.yaml", HARD)
        self.assertEqual(self.column("--mod", r".\mods\hard"), 9)
        self.assertIn("it names a folder", self.refusal("pack", "-o", "new\\"))
        self.output("init", r"..\new\game")
        self.assertTrue((self.outside / "new/game/kith.yaml").exists())

    def test_the_projects_own_path_may_be_in_any_letter_case(self):
        self.assertEqual(self.column("-p", self.project.name.upper(), cwd=self.outside), 3)
