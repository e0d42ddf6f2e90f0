"""Files and folders that were meant to be read, and are not."""

from support import ProjectTest


class UnreadTest(ProjectTest):
    def reported(self, status=0):
        found = self.json("validate", status=status)["diagnostics"]
        return [(each["file"], each["code"]) for each in found]

    def test_a_slip_in_the_ending(self):
        slips = ["data/a.yaml.txt", "data/b.YMAL", "schemas/c.json5"]
        for name in slips + ["data/notes.txt", "data/a.yaml.bak", "data/a.xml", "data/txt"]:
            self.write(name, "id: rat\n")
        self.assertEqual(self.reported(), [(name, "not-read") for name in slips])

    def test_a_manifest_under_another_name(self):
        self.write("kith.yaml", "mods: [hard]\n")
        self.write("hard/data/a.yaml", "patch: goblin\n")
        slips = ["KITH.jsonc", "hard/Kith.ymal", "kith.yml"]
        for name in slips + ["kith.h", "kith.schema.json", "kith.yaml.bak"]:
            self.write(name, "{}\n")
        self.assertEqual(self.reported(), [(name, "not-read") for name in slips])

    def test_data_beside_its_folder(self):
        self.write("kith.yaml", "mods: [hard]\n")
        self.write("hard/data/a.yaml", "patch: goblin\n")
        self.write("hard/more.json", '[{"patch": "goblin", "components": {}}]')
        self.write("rat.yaml", "id: rat\n")
        self.write("speed.yml", "component: Speed\nfields: {top: f32}\n")
        self.write("package.json", '{"name": "game", "version": "1.0.0"}')
        self.write("flatpak.yml", "id: org.example.Game\nruntime: base\ncommand: game\n")
        self.write("template.yaml", "{{ not: yaml\n")
        strays = ["hard/more.json", "rat.yaml", "speed.yml"]
        self.assertEqual(self.reported(), [(name, "not-read") for name in strays])

    def test_a_mod_with_its_files_at_the_top(self):
        self.write("kith.yaml", "mods: [flat, types]\n")
        self.write("flat/hard.yaml", "patch: goblin\n")
        self.write("types/schemas/more.yaml", "component: Boss\n")
        self.assertEqual(self.reported(), [("flat", "not-read")])

    def test_names_that_only_some_systems_would_find(self):
        (self.project / "data").rename(self.project / "Data")
        if (self.project / "data").exists():
            self.skipTest("this file system ignores letter case")
        self.assertEqual(self.reported(), [("Data", "not-read")])
        self.write("Kith.yaml", "data: Data\n")
        self.assertIn(("Kith.yaml", "file"), self.reported(status=1))
        (self.project / "Kith.yaml").rename(self.project / "kith.yaml")
        self.assertEqual(self.reported(), [])
