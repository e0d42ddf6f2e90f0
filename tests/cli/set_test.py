import os
import pty
import subprocess
import unittest

from editing import EditingTest
from support import HAS_CSV

KIT = """\
- struct: Slot
  fields: {name: string, level: u8, size: i32}
- enum: Word
  values: [some, "null"]
- component: Kit
  fields:
    art: map<map<f32>>
    slots: {type: list<Slot>, key: name}
    tiers: {type: list<Slot>, key: level}
    spots: map<vec2>
    tint: color
    roll: range<f32>
    word: Word
"""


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

    def test_a_diff_has_the_files_line_ends_except_on_a_terminal(self):
        path = self.project / "data/rat.yaml"
        before = b"\xef\xbb\xbfid: rat\r\n# \xc3\xa9\ncomponents:\r\n  Health:\r\n    max: 3\r\n"
        path.write_bytes(before)
        words = ("set", "rat", "Health.max", "4", "--dry-run")
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        self.kith(*words, stdout=terminal)
        self.assertNotIn(b"\r\r", os.read(screen, 4096))
        with open(self.outside / "diff", "wb") as diff:
            self.kith(*words, stdout=diff)
        self.assertIn("-    max: 3\r\n", self.json(*words)["diff"])
        subprocess.run(["git", "apply", self.outside / "diff"], cwd=self.project, check=True,
                       stderr=subprocess.DEVNULL)
        self.assertEqual(path.read_bytes(), before.replace(b"max: 3", b"max: 4"))
        diff = self.json("rename", "rat", "mouse", "--dry-run")["diff"]
        self.assertIn("\n-\ufeffid: rat\r\n+\ufeffid: mouse\r\n", diff)

    def kit(self, fields):
        self.write("schemas/kit.yaml", KIT)
        self.write(
            "data/kit.yaml",
            f"- id: kit\n  components:\n    Kit:\n      {fields}\n- {{id: copy, extends: kit}}\n",
        )

    def test_a_key_that_exists_is_meant_before_a_shorter_one(self):
        self.kit("art: {sword.png: {w: 1}, a: {b.c: 1}, a.b: {c: 1}}")
        self.assertIn("1 -> 2", self.output("set", "kit", "Kit.art.sword.png.w", "2"))
        self.output("set", "copy", "Kit.art.sword.png.h", "3")
        self.assertEqual(self.component("copy", "Kit")["art"]["sword.png"], {"h": 3, "w": 2})
        self.assertIn("two values", self.refused("set", "kit", "Kit.art.a.b.c", "2"))

    def test_digits_that_are_no_key_are_a_position(self):
        self.kit("slots: [{name: belt}, {name: '0'}, {name: bag}]\n      tiers: [{level: 5}]")
        self.output("set", "kit", "Kit.slots.0.size", "1")
        self.output("set", "copy", "Kit.slots.2.size", "2")
        slots = self.component("copy", "Kit")["slots"]
        self.assertEqual([slot["size"] for slot in slots], [0, 1, 2])
        self.assertIn("no element 3", self.refused("set", "kit", "Kit.slots.3.size", "1"))
        self.assertIn("two values", self.refused("set", "kit", "Kit.tiers.0.size", "1"))
        self.output("set", "kit", "Kit.tiers.7.size", "1")
        self.assertEqual([tier["level"] for tier in self.component("kit", "Kit")["tiers"]], [5, 7])

    @unittest.skipUnless(HAS_CSV, "needs libcsv")
    def test_a_table_reads_paths_the_same_way(self):
        self.kit("art: {sword.png: {w: 1}}\n      slots: [{name: belt, size: 2}]")
        table = self.output("table", "Kit.art.sword.png.w", "Kit.slots.0.size")
        self.assertIn("copy,1,2\n", table)
        self.write("t.csv", table.replace("copy,1,2", "copy,3,4"))
        self.kith("table", "--import", "t.csv")
        self.assertIn("copy,3,4\n", self.output("table", "Kit.art.sword.png.w", "Kit.slots.belt.size"))

    def test_a_key_changes_only_where_its_element_is_written(self):
        self.assertIn("inherited", self.refused("set", "cub", "Beast.drops.coin.item", "goblin"))
        said = self.output("set", "wolf", "Beast.drops.coin.item", "goblin")
        self.assertIn('"coin" -> "goblin"', said)

    def test_a_value_that_would_not_come_out_as_asked_is_refused(self):
        self.write("data/patch.yaml", "{patch: cub, components: {$remove: [Health]}}\n")
        self.assertIn("would be missing, not 4", self.refused("set", "cub", "Health.max", "4"))

    def test_other_spellings_of_a_value_are_that_value(self):
        self.kit("word: some")
        for field, value in [
            ("tint", "#f00"), ("roll", "0.1"), ("roll", "[1e-1, 3]"), ("spots.a", "{y: 0.3}"),
            ("slots", "[{name: 1.10, size: 0x10, level: 3.0}]"), ("tint", "null"), ("word", "null"),
        ]:  # fmt: skip
            self.output("set", "kit", f"Kit.{field}", value)
        self.assertEqual(self.component("kit", "Kit")["word"], "null")
        self.output("set", "cub", "Beast.effect", "Stun")

    def test_a_mapping_sets_only_the_parts_that_it_names(self):
        for written in ("[3, 4]", "{x: 3, y: 4}", "{$replace: [3, 4]}"):
            self.kit(f"spots: {{a: {written}}}\n      slots: [{{name: belt, level: 1, size: 2}}]")
            for id in ("copy", "kit"):
                self.output("set", id, "Kit.spots.a", "{y: 1}")
                self.output("set", id, "Kit.slots.0", "{size: 9}")
                self.output("set", id, "Kit", "{art: {b: {}}}")
                kit = self.component(id, "Kit")
                self.assertEqual(kit["spots"], {"a": [3, 1]})
                self.assertEqual(kit["slots"], [{"name": "belt", "level": 1, "size": 9}])

    def test_a_map_in_such_a_mapping_is_replaced_alone(self):
        self.output("set", "cub", "Beast", "{resist: {ice: 1}}")
        beast = self.component("cub", "Beast")
        self.assertEqual((beast["resist"], beast["name"]), ({"ice": 1}, "Wolf"))

    def test_some_parts_of_a_constant_are_refused(self):
        self.write("data/home.yaml", "constants: {home: [3, 4]}\n")
        self.kit("spots: {a: {$const: home}}")
        self.assertIn("constant", self.refused("set", "kit", "Kit.spots.a", "{y: 1}"))
        self.output("set", "kit", "Kit.spots.a", "{x: 0, y: 1}")

    def test_a_vector_in_place_of_a_constant_stays_as_typed(self):
        self.write("data/home.yaml", "constants: {home: [3, 4]}\n")
        self.kit("spots: {a: {$const: home}}")
        self.assertIn("a: [5, 6]", self.output("set", "kit", "Kit.spots.a", "[5, 6]", "--dry-run"))

    def test_a_field_of_a_case_that_the_variant_lacks(self):
        self.kith("set", "wolf", "Beast.effect", "Stun")
        for id in ("wolf", "cub"):
            error = self.refused("set", id, "Beast.effect.Heal.by", "4")
            self.assertIn(f"Beast.effect of '{id}' is Stun, not Heal", error)
            self.assertIn("set the whole variant", error)
        self.kith("set", "wolf", "Beast.effect", "null")
        for id in ("cub", "wolf", "goblin"):
            added = self.changes("set", id, "Beast.effect.Heal.by", "4")
            self.assertNotIn("$", "".join(added))
            self.assertEqual(self.component(id, "Beast")["effect"], {"Heal": {"by": 4}})

    def test_comments_stay_by_the_parts_that_stay(self):
        self.kit(
            "spots:  # all\n        # first\n        a:\n          x: 1  # half\n"
            "          y: 2  # clear\n        b: [1, 2]  # gone\n"
            "      art: {\n        a: {},  # stays\n        b: {}\n      }"
        )
        changes = self.changes("set", "kit", "Kit.spots.a", "[1, 3]")
        self.assertEqual(changes, ["-          y: 2  # clear", "+          y: 3  # clear"])
        self.output("set", "kit", "Kit.spots", "{a: [1, 4], c: [0, 0]}")
        self.output("set", "kit", "Kit.art", "{a: {}}")
        self.assertIn(
            "spots:  # all\n        $replace:\n          # first\n          a:\n"
            "            x: 1  # half\n            y: 4  # clear\n          c: [0, 0]\n"
            "      art: {$replace: {\n        a: {}  # stays\n      }}\n",
            (self.project / "data/kit.yaml").read_text(),
        )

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
