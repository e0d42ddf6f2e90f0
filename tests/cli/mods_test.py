"""Which commands take in the mods that a manifest lists."""

import unittest

from support import ProjectTest


class Mods(ProjectTest):
    def setUp(self):
        super().setUp()
        self.write("kith.yaml", "mods: [data/hard]\n")
        self.write("data/hard/schemas/a.yaml", "{component: Rage, fields: {level: u8}}\n")
        self.write("data/hard/data/a.yaml", "{id: troll, components: {Rage: {}}}\n")

    def test_the_header_has_the_mods_types_only_on_request(self):
        for options, expected in (([], False), (["--with-mods"], True)):
            self.kith("gen", "-o", "game.h", *options)
            header = (self.project / "game.h").read_text()
            self.assertIn("Health", header)
            self.assertEqual("Rage" in header, expected)

    def test_a_pack_has_the_mods_unless_they_are_left_out(self):
        for options, ids in (([], ["coin", "goblin", "troll"]), (["--no-mods"], ["coin", "goblin"])):
            self.kith("pack", "-o", "game.pack", *options)
            self.assertEqual(self.kith("list", "-p", "game.pack").stdout.split(), ids)
        self.assertIn("needs the project's folder",
                      self.refusal("pack", "-p", "game.pack", "-o", "again.pack", "--no-mods"))

    def test_a_mod_is_typed_as_a_path_or_as_the_manifest_would_name_it(self):
        self.write("../menu/data/a.yaml", "{patch: troll, components: {Rage: {level: 2}}}\n")
        for folder, cwd in (("menu", self.outside), ("../menu", self.outside)):
            shown = self.json("show", "troll", "-p", str(self.project), "--mod", folder, cwd=cwd)
            self.assertEqual(shown["troll"]["components"]["Rage"]["level"], 2)
        self.assertIn("troll", self.json("list", "--mod", str(self.project / "data/hard")))
        self.assertIn("does not exist", self.refusal("list", "--mod", "gone", status=1))

    def test_a_game_within_another_is_not_taken_for_its_mod(self):
        self.write("farm/data/a.yaml", "- {id: cow}\n")
        self.write("farm/hats/data/a.yaml", "- {id: hatted, extends: cow}\n")
        self.assertIn("2 definitions", self.kith("validate", "farm", "--mod", "farm/hats").stdout)

    def test_mods_on_a_moddable_pack_give_what_they_give_on_the_folder(self):
        self.write("data/more.yaml", "- constants: {n: 2}\n"
                   "- {patch: monster, components: {Health: {max: {$mul: {$const: n}}}}}\n")
        self.write("menu/kith.yaml", "needs: ../data/hard\n")
        self.write("menu/data/a.yaml", "- constants: {n: 5}\n- {id: imp, extends: troll}\n")
        expected = self.json("show", "--all", "--mod", "menu")
        self.assertEqual(expected["goblin"]["components"]["Health"]["max"], 150)
        self.kith("pack", "-o", "plain.pack")
        self.kith("pack", "-o", "game.pack", "--moddable")
        self.write("data/monsters.yaml", "{{")
        self.write("data/hard/data/b.yaml", "{{")
        self.assertEqual(self.json("show", "--all", "-p", "game.pack", "--mod", "menu"), expected)
        self.assertEqual(self.json("list", "-p", "game.pack"), ["coin", "goblin", "troll"])
        self.kith("pack", "-p", "game.pack", "--mod", "menu", "--moddable", "-o", "both.pack")
        self.write("empty/kith.yaml", "")
        self.assertEqual(self.json("show", "--all", "-p", "both.pack", "--mod", "empty"), expected)
        self.assertIn("--moddable", self.refusal("list", "-p", "plain.pack", "--mod", "menu"))


if __name__ == "__main__":
    unittest.main()
