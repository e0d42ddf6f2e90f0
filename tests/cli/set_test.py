import os
import subprocess
import unittest

from editing import EditingTest


class SetTest(EditingTest):
    def test_a_value_is_written_where_it_stands_and_followers_are_counted(self):
        changes = self.changes("set", "monster", "Health.max", "40")
        self.assertEqual(changes, ["-    Health: {max: 20}", "+    Health: {max: 40}"])
        self.assertEqual(
            self.done.stdout, "monster: Health.max 20 -> 40, followed by 1 other\nwrote 1 file\n"
        )

    def test_an_inherited_value_gets_an_override_or_changes_at_its_origin(self):
        changes = self.changes("set", "cub", "Beast.name", "It's", "--at-origin")
        self.assertEqual(changes, ["-      name: 'Wolf'", "+      name: 'It''s'"])
        changes = self.changes("set", "cub", "Health.regen", "-1.5")
        self.assertEqual(changes, ["+  components:", "+    Health: {regen: -1.5}"])
        self.assertIn("default", self.refused("set", "cub", "Beast.tame", "yes", "--at-origin"))

    def test_text_needs_no_second_quoting(self):
        for text in ("no", "12", "null", "a: b # c", "", "two\nlines", "{x}"):
            self.kith("set", "cub", "Beast.name", text)
            self.assertEqual(self.component("cub", "Beast")["name"], text)

    def test_json_gets_its_own_spellings(self):
        self.kith("set", "coin", "Beast", "{tame: yes, big: 0xff, name: 1.10}")
        beast = self.component("coin", "Beast")
        self.assertEqual((beast["tame"], beast["big"], beast["name"]), (True, 255, "1.10"))

    def test_one_part_of_an_inherited_value_leaves_the_rest(self):
        self.kith("set", "cub", "Beast.resist.a.b", "3")
        self.kith("set", "cub", "Beast.drops.coin.odds", "1")
        self.kith("set", "cub", "Beast.effect.Heal.by", "7")
        self.kith("set", "cub", "Transform.position.y", "2")
        beast = self.component("cub", "Beast")
        self.assertEqual(beast["resist"], {"a.b": 3, "fire": 0.5, "ice": 2})
        self.assertEqual(beast["drops"], [{"item": "coin", "odds": 1}])
        self.assertEqual(beast["effect"], {"Heal": {"by": 7}})
        self.assertEqual(self.component("cub", "Transform"), {"position": [0, 2]})
        self.kith("set", "cub", "Beast.resist", "{ice: 1}")
        self.assertEqual(self.component("cub", "Beast")["resist"], {"ice": 1})

    def test_children_relations_records_and_modes(self):
        self.kith("set", "goblin/dagger", "Loot.drop", "coin")
        self.assertEqual(self.component("goblin/dagger", "Loot")["drop"], "coin")
        changes = self.changes("set", "goblin", "Wields(dagger).hand", "2")
        self.assertEqual(changes[1:], ["+    Wields: {dagger: {hand: 2}}"])
        result = self.json("set", "water", "boils", "90", "--record", "Reagent")
        self.assertEqual((result["before"], result["after"], result["followers"]), (99, 90, 1))
        result = self.json("set", "cub", "Health.regen", "3", "--mode", "calm")
        self.assertEqual((result["before"], result["after"]), (1, 3))
        self.assertEqual(self.component("cub", "Health")["regen"], 0)
        changes = self.changes("set", "wolf", "Health.regen", "2", "--mode", "calm", "--at-origin")
        self.assertEqual(changes[1:], ["+    calm: {components: {Health: {regen: 2}}}"])

    def test_a_dry_run_prints_a_diff_that_applies(self):
        self.assertEqual(self.changes("set", "monster", "Health.max", "40", "--dry-run"), [])
        diff = self.done.stdout.encode()
        subprocess.run(["git", "apply"], input=diff, cwd=self.project, check=True)
        self.assertEqual(self.component("goblin", "Health")["max"], 60)

    def test_what_would_not_be_valid_is_not_written(self):
        self.assertIn("out-of-range", self.refused("set", "monster", "Health.max", "0"))
        self.assertIn("wrong-type", self.refused("set", "monster", "Health.max", "[1"))
        self.assertIn("'max'", self.refused("set", "monster", "Health.mx", "1", status=2))
        self.assertIn("'goblin'", self.refused("set", "goblim", "Health.max", "1", status=2))

    def test_a_shared_value_is_refused_with_both_places(self):
        self.write(
            "data/twins.yaml",
            "- {id: a, components: {Health: &h {max: 3}}}\n- {id: b, components: {Health: *h}}\n",
        )
        for twin in "ab":
            error = self.refused("set", twin, "Health.max", "4")
            for part in ("alias '*h'", "twins.yaml:1:", "twins.yaml:2:"):
                self.assertIn(part, error)

    def test_an_element_that_an_inherited_list_lacks_is_added(self):
        self.output("set", "cub", "Beast.drops.goblin.odds", "1")
        self.output("set", "cub", "Beast.drops.coin.odds", "2")
        self.assertEqual(
            self.component("cub", "Beast")["drops"],
            [{"item": "coin", "odds": 2}, {"item": "goblin", "odds": 1}],
        )

    def test_a_patch_that_has_the_last_word_is_named(self):
        self.write("data/patch.yaml", "{patch: monster, components: {Health: {max: 7}}}\n")
        self.assertIn("patch.yaml:1", self.kith("set", "monster", "Health.max", "40").stderr)
        self.kith("set", "monster", "Health.max", "8", "--at-origin")
        self.assertEqual(self.component("monster", "Health")["max"], 8)

    @unittest.skipIf(os.geteuid() == 0, "root may write any file")
    def test_one_read_only_file_keeps_all_from_being_written(self):
        (self.project / "data/monsters.yaml").chmod(0o444)
        self.assertIn("monsters.yaml", self.refused("rename", "coin", "gold", status=2))
        self.assertEqual(list(self.project.rglob(".kith-*")), [])
