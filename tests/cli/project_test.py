"""Which project a command works on, and what it gives of one that has errors."""

import json

from support import GOBLIN, TYPO, WARNING, ProjectTest


class SearchTest(ProjectTest):
    def test_commands_search_upward(self):
        self.write("data/deep/down/notes.txt", "")
        self.write("src/main.c", "")
        for folder in ("data/deep/down", "schemas", "src"):
            self.assertEqual(self.json("list", cwd=self.project / folder), ["coin", "goblin"])
        self.assertIn("no project", self.refusal("list", "-p", ".", cwd=self.project / "src"))

    def test_from_within_a_mod_the_game_is_found(self):
        self.write("kith.yaml", "mods: [hard]\n")
        self.write("hard/data/a.yaml", "id: chief\nextends: goblin\n")
        found = self.json("list", cwd=self.project / "hard/data")
        self.assertEqual(found, ["chief", "coin", "goblin"])

    def test_some_other_data_folder_is_no_project(self):
        (self.outside / "data").mkdir()
        (self.outside / "empty").mkdir()
        self.assertIn("no project", self.refusal("list", cwd=self.outside / "empty"))


class KeepGoingTest(ProjectTest):
    def partial(self, *words):
        done = self.kith(*words, "--keep-going", "--format", "json", status=1)
        self.assertTrue(json.loads(done.stderr)["diagnostics"])
        return json.loads(done.stdout)

    def test_the_last_line_names_it_where_it_exists(self):
        self.write("data/rat.yaml", TYPO)
        for words in ("list", "show coin", "explain coin", "gen -o a.h", "schema -o out"):
            self.assertIn("--keep-going", self.refusal(*words.split(), status=1).splitlines()[-1])
        self.assertNotIn("--keep-going", self.refusal("pack", "-o", "a.pack", status=1))

    def test_a_valid_project_is_as_without_it(self):
        self.assertEqual(self.json("list", "--keep-going"), ["coin", "goblin"])

    def test_an_error_takes_its_definition_and_what_is_built_on_it(self):
        self.write("data/ghost.yaml", WARNING)
        self.write("data/heirs.yaml", "[{id: a, extends: rat}, {id: b, children: {c: {extends: a}}}]")
        for body in (
            "components: {Helth: {}}",
            "components: {Health: {max: 0}}",
            "components: {Health: {max: {$mul: 0}}}",
            "components: {Loot: {drop: nothing}}",
            "components: {Loot: {bag: [nowhere]}}",
            "extends: nobody",
            "extends: a",
            "doc: one, doc: two",
        ):
            with self.subTest(body):
                self.write("data/rat.yaml", f"- id: bat\n- {{id: rat, {body}}}\n- id: cat\n")
                self.assertEqual(self.partial("list"), ["bat", "cat", "coin", "ghost", "goblin"])

    def test_a_broken_patch_takes_its_target(self):
        for text in ("{patch: monster, components: {Health: {max: x}}}", "{patch: monster, "):
            self.write("data/patch.yaml", text)
            self.assertEqual(self.partial("list"), ["coin"])

    def test_each_command_gives_the_rest(self):
        self.output("gen", "-o", "whole.h")
        self.write("data/rat.yaml", TYPO + "extends: goblin\n")
        self.assertEqual(self.partial("show", "rat", "goblin"), {"goblin": GOBLIN})
        self.assertEqual(self.partial("explain", "goblin")["ancestors"], ["monster"])
        self.assertIn("'rat' is not among", self.refusal("explain", "rat", "--keep-going", status=1))
        self.assertEqual(len(self.partial("schema", "-o", "out")["files"]), 3)
        self.assertFalse(self.partial("gen", "-o", "whole.h")["files"][0]["changed"])

    def test_a_broken_type_takes_its_holders_and_users(self):
        self.output("gen", "-o", "whole.h")
        self.write(
            "schemas/cargo.yaml",
            "- {component: Cargo, fields: {loads: list<Load>}}\n"
            "- {variant: Load, cases: {Ore: {kilos: {type: i32, min: x}}}}\n",
        )
        self.write("data/cart.yaml", "id: cart\ncomponents: {Cargo: {}}\n")
        self.assertEqual(self.partial("list"), ["coin", "goblin"])
        self.assertEqual(self.partial("show", "goblin"), {"goblin": GOBLIN})
        self.assertTrue(self.partial("explain", "goblin", "Health.max")["values"])
        self.assertFalse(self.partial("gen", "-o", "whole.h")["files"][0]["changed"])
