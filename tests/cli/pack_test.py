"""pack and inspect, a pack as the project, and how output files are written."""

import json
import resource

from support import COIN, GOBLIN, ITEMS, ROOT, TYPO, ProjectTest


class PackTest(ProjectTest):
    def setUp(self):
        super().setUp()
        self.pack = self.project / "out dir" / "jeu é.pack"
        self.assertEqual(
            self.output("pack", "-o", "out dir/jeu é.pack"), "wrote out dir/jeu é.pack\n"
        )

    def test_a_pack_stands_in_for_its_folder(self):
        for command in ("show", "spawn"):
            shown = self.json(command, "--all", "-p", self.pack, cwd=self.outside)
            self.assertEqual(shown, {"coin": COIN, "goblin": GOBLIN})
        self.assertEqual(self.output("validate", self.pack), self.output("validate"))
        self.output("pack", "-p", self.pack, "-o", "again.pack")
        self.assertEqual((self.project / "again.pack").read_bytes(), self.pack.read_bytes())

    def test_what_needs_the_sources_says_so(self):
        self.assertIn("a pack does not record", self.refusal("explain", "coin", "-p", self.pack))

    def test_inspect(self):
        content = json.loads(self.output("inspect", self.pack))
        self.assertEqual(content["definitions"]["coin"]["components"], COIN["components"])

    def test_a_save_can_be_inspected_but_is_no_project(self):
        save = ROOT / "tests/shipped/fixtures/v1.save"
        content = json.loads(self.output("inspect", save, cwd=self.outside))
        self.assertEqual((content["format"], content["version"]), ("save", 1))
        self.assertGreater(len(content["entities"]), 0)
        self.assertIn("it is a save", self.refusal("list", "-p", save))

    def test_a_damaged_pack_is_bad_data_and_a_missing_one_is_not(self):
        self.pack.write_bytes(self.pack.read_bytes()[:-9])
        self.assertIn("jeu é.pack", self.refusal("inspect", self.pack, status=1))
        self.assertIn("jeu é.pack", self.refusal("list", "-p", self.pack, status=1))
        self.assertIn("nowhere", self.refusal("inspect", "nowhere"))

    def test_a_pack_without_its_signature_is_still_a_damaged_pack(self):
        whole = self.pack.read_bytes()
        for content in (b"", whole[:3], b"X" + whole[1:]):
            self.pack.write_bytes(content)
            self.assertNotIn("folder", self.refusal("list", "-p", self.pack, status=1))
            self.assertIn("jeu é.pack", self.output("validate", self.pack, status=1))
        self.write("game.bin", "")
        self.assertIn("it is empty", self.refusal("list", "-p", "game.bin"))

    def test_a_data_file_is_never_replaced_by_an_output(self):
        for command in ("pack", "gen", "catalog"):
            self.assertIn("will not write", self.refusal(command, "-o", "data/items.json"))
        self.assertEqual((self.project / "data/items.json").read_text(), ITEMS)

    def test_an_unchanged_file_is_left_alone(self):
        before = self.pack.stat()
        self.assertEqual(
            self.json("pack", "-o", self.pack),
            {"files": [{"path": str(self.pack), "bytes": before.st_size, "changed": False}]},
        )
        after = self.pack.stat()
        self.assertEqual((after.st_ino, after.st_mtime_ns), (before.st_ino, before.st_mtime_ns))

    def test_bad_data_or_a_full_disk_leaves_the_old_file_whole(self):
        old = self.pack.read_bytes()
        self.write("data/rat.yaml", TYPO)
        self.assertIn("Helth", self.refusal("pack", "-o", self.pack, status=1))
        self.write("data/rat.yaml", "id: rat\n")

        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (64, 64))

        self.assertIn("cannot write", self.refusal("pack", "-o", self.pack, preexec_fn=limit))
        self.assertEqual(self.pack.read_bytes(), old)
        self.assertEqual(list(self.pack.parent.iterdir()), [self.pack])

    def test_places_that_cannot_be_written(self):
        self.assertIn("names a folder", self.refusal("pack", "-o", "data"))
        self.assertIn("cannot write", self.refusal("pack", "-o", "data/items.json/x.pack"))
