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


if __name__ == "__main__":
    unittest.main()
