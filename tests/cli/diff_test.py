import json
import re
import shutil

from editing import EditingTest


class DiffTest(EditingTest):
    def setUp(self):
        super().setUp()
        self.write("data/more.yaml", "- {id: imp, extends: monster}\n- {id: orc, extends: goblin}\n")
        shutil.copytree(self.project, self.outside / "old")

    def replace(self, name, old, new):
        text = (self.project / name).read_text(encoding="utf-8")
        self.assertIn(old, text)
        self.write(name, text.replace(old, new))

    def diff(self, *words):
        return self.output("diff", "../old", *words, status=1).splitlines()

    def test_the_statuses_are_those_of_diff(self):
        self.replace("data/monsters.yaml", "max: 20", "max: 2e1")
        self.assertEqual(self.output("diff", "../old", "."), "")
        self.write("data/bad.yaml", "{id: a, extends: b}")
        self.assertIn("unknown-definition", self.refusal("diff", "../old"))

    def test_an_edit_comes_once_with_those_that_follow(self):
        self.kith("set", "monster", "Health.max", "40")
        self.kith("set", "goblin/dagger", "Loot.drop", "coin")
        self.assertEqual(
            self.diff("--all"),
            [
                'Loot.drop null -> "coin" in goblin/dagger (data/monsters.yaml:14), followed by 1',
                '  orc/dagger null -> "coin"',
                "Health.max 20 -> 40 in monster (data/monsters.yaml:4), followed by 3",
                "  goblin 30 -> 60",
                "  imp 20 -> 40",
                "  orc 30 -> 60",
            ],
        )

    def test_a_descendants_own_edit_is_not_hidden_behind_its_bases(self):
        self.kith("set", "monster", "Health.max", "40")
        self.kith("set", "imp", "Health.max", "40")
        self.replace("data/monsters.yaml", "$mul: 1.5", "$mul: 2")
        changes = self.json("diff", "../old", status=1)["changes"]
        found = {c["definition"]: [f["definition"] for f in c["followers"]] for c in changes}
        self.assertEqual(found, {"goblin": ["orc"], "imp": [], "monster": []})

    def followers(self):
        changes = self.json("diff", "../old", status=1)["changes"]
        return {
            c["definition"] or c["path"]: [f["definition"] for f in c["followers"]]
            for c in changes
            if c["kind"] in ("changed", "constant")
        }

    def start_from(self, name, text):
        self.write(name, text)
        shutil.copytree(self.project, self.outside / "old", dirs_exist_ok=True)

    def test_an_own_edit_shows_on_whatever_line_it_is(self):
        items = [
            {"id": "a", "components": {"Health": {"max": 10}}},
            {"id": "b", "extends": "a", "components": {"Health": {"max": {"$mul": 2, "$add": 1}}}},
        ]
        self.start_from("data/t.json", json.dumps(items, indent=2))
        self.kith("set", "a", "Health.max", "11")
        self.assertEqual(self.followers(), {"a": ["b"]})
        self.replace("data/t.json", '"$add": 1', '"$add": 900')
        self.assertEqual(self.followers(), {"a": [], "b": []})

    def test_an_own_edit_shows_beside_a_constant(self):
        for rows in (["{$const: k}", "0.5"], ["0.5", "{$const: k}"]):
            self.start_from(
                "data/t.yaml",
                "- constants: {k: 1}\n- id: a\n  components:\n    Beast:\n      drops:\n"
                f"      - item: coin\n        odds: {rows[0]}\n"
                f"      - item: wolf\n        odds: {rows[1]}\n",
            )
            self.replace("data/t.yaml", "k: 1", "k: 2")
            self.assertEqual(self.followers(), {"k": ["a"]})
            self.replace("data/t.yaml", "0.5", "0.25")
            self.assertEqual(self.followers(), {"a": []})

    def test_a_follower_may_be_written_anew(self):
        text = "- {id: a, components: {Health: {max: 10}}}\n- {id: b, extends: a, components: %s}\n"
        self.start_from("data/t.yaml", text % "{Health: {max: {$mul: 2, $add: 1}}}")
        self.write("data/t.yaml", text % "{Health: {max: {'$add': 1,  # tough\n    $mul: 2.0}}}")
        self.kith("set", "a", "Health.max", "11")
        self.assertEqual(self.followers(), {"a": ["b"]})

    def test_an_operator_is_found_through_an_alias(self):
        self.start_from(
            "data/t.yaml",
            "- {id: a, components: {Health: {max: 10}}}\n"
            "- {id: b, extends: a, components: {Health: &h {max: {$mul: 2}}}}\n"
            "- {id: c, extends: a, components: {Health: {<<: *h, regen: &r {$add: 1}}}}\n"
            "- {id: d, extends: a, components: {Health: {max: {$add: 3}, regen: *r}}}\n",
        )
        self.kith("set", "a", "Health.max", "11")
        self.assertEqual(self.followers(), {"a": ["b", "c", "d"]})
        self.replace("data/t.yaml", "$mul: 2", "$mul: 3")
        self.assertEqual(self.followers(), {"a": ["d"], "b": [], "c": []})

    def test_a_follower_stays_one_through_renames(self):
        self.start_from(
            "data/t.yaml",
            "- {id: pup, extends: wolf, modes: {calm: {components: {Health: {regen: {$mul: 2}}}}},\n"
            "   components: {Beast: {holds: {water: {$mul: {$const: hardy}}},\n"
            "     effect: {$merge: {Heal: {by: {$add: 1}}}},\n"
            "     drops: {$remove: [goblin], $add: [{item: imp}]}}}}\n",
        )
        self.replace("data/beasts.yaml", "odds: 0.5}", "odds: 0.5}, {item: goblin}")
        self.start_from("data/none.yaml", "[]")
        for old, new in [("odds: 0.5", "odds: 1"), ("by: 1", "by: 5"), ("water: 1", "water: 3"),
                         ("regen: 1", "regen: 4")]:
            self.replace("data/beasts.yaml", old, new)
        for old in ("Drop.item", "Effect.Heal.by", "Effect.Heal", "Beast.holds", "Beast", "imp",
                    "goblin", "Reagent.water", "wolf.calm", "hardy"):
            self.kith("rename", old, "new_" + re.sub(r"\W", "_", old))
        edits = [line for line in self.diff() if " -> " in line]
        self.assertEqual([line.split(", ")[-1] for line in edits], ["followed by 2"] * 4, edits)

    def test_a_definition_counts_once_whatever_its_modes(self):
        text = ("- {id: a, components: {Health: {max: 1}},\n"
                "   modes: {angry: {components: {Health: {max: {$mul: 2}}}}}}\n")
        for more, end in [("", ")"), ("- {id: b, extends: a}\n", "), followed by 1")]:
            self.start_from("data/t.yaml", text + more)
            self.kith("set", "a", "Health.max", "2")
            self.assertEqual(self.diff(), ["Health.max 1 -> 2 in a (data/t.yaml:1" + end])
            self.assertIn("  a when angry 2 -> 4", self.diff("--all"))

    def test_a_default_and_the_schema_are_causes(self):
        self.replace("schemas/types.yaml", "regen: f32", "regen: {type: f32, default: 2}\n    x: u8")
        self.assertEqual(
            self.diff(),
            ["Health.x added in the schema", "Health.regen 0 -> 2 in the schema, followed by 6"],
        )

    def test_so_is_a_constant(self):
        self.replace("data/beasts.yaml", "hardy: 8", "hardy: 9")
        self.assertEqual(
            self.diff("--all"),
            [
                "hardy 8 -> 9 in the constants (data/beasts.yaml:1), followed by 2",
                "  cub Health.max 8 -> 9",
                "  wolf Health.max 8 -> 9",
            ],
        )

    def test_a_constant_that_is_a_mapping_is_spelt_out(self):
        self.replace("data/beasts.yaml", "holds: {water: 1}", "holds: {$const: wet}")
        self.write("data/wet.yaml", "constants: {wet: {water: 1}}\n")
        shutil.copytree(self.project, self.outside / "dry")
        self.write("data/wet.yaml", "constants: {wet: {water: 2}}\n")
        self.assertIn('wet {"water": 1} -> {"water": 2}', self.output("diff", "../dry", status=1))

    def test_what_comes_and_goes(self):
        self.write("data/more.yaml", "- {id: imp, extends: wolf}\n- {id: rat}\n")
        lines = "\n".join(self.diff())
        for part in (
            "orc removed",
            "rat added",
            'extends ["monster"] -> ["wolf"] in imp',
            "Enemy removed in imp",
            "mode calm added in imp",
        ):
            self.assertIn(part, lines)

    def test_records_modes_and_maps(self):
        self.kith("set", "water", "boils", "90", "--record", "Reagent")
        self.kith("set", "wolf", "Health.regen", "2", "--mode", "calm")
        self.kith("set", "wolf", "Beast.resist", "{fire: 0.5}")
        self.assertEqual(
            [line.split(" (")[0] + line.split(")")[-1] for line in self.diff()],
            [
                "Beast.resist.ice removed in wolf, followed by 1",
                "Health.regen 1 -> 2 in wolf when calm, followed by 1",
                "Reagent.boils 99 -> 90 in Reagent water, followed by 1",
            ],
        )

    def between(self, name, before, after):
        """The differences, without their places, between two texts of one file."""
        self.write(name, before)
        self.kith("pack", "-o", "../old.pack")
        shutil.copytree(self.project, self.outside / "old", dirs_exist_ok=True)
        self.write(name, after)
        self.assertEqual(len(self.json("diff", "../old.pack", status=1)["changes"]), len(self.diff()))
        return [re.sub(r" \(\S+\)", "", line) for line in self.diff()]

    def test_each_option_of_a_type_counts(self):
        for start, option, line in [
            ("relation: T", "exclusive: true", "T exclusive false -> true"),
            ("relation: T", "despawn_with_target: true", "T despawn_with_target false -> true"),
            ("component: T", "requires: Enemy", 'T requires [] -> ["Enemy"]'),
            ("component: T", "conflicts: Enemy", 'T conflicts [] -> ["Enemy"]'),
            ("component: T", "provides: Look", 'T provides null -> "Look"'),
            ("component: T", "storage: sparse", 'T storage "archetype" -> "sparse"'),
        ]:
            found = self.between("schemas/t.yaml", f"{{{start}}}", f"{{{start}, {option}}}")
            self.assertEqual(found, [f"{line} in the schema"])
        self.assertEqual(self.between("schemas/t.yaml", "component: T", "relation: T"),
                         ['T retyped from "component" to "relation" in the schema'])
        self.write("data/t.yaml", "{record: T, id: tin}")
        self.assertEqual(self.between("schemas/t.yaml", "record: T", "{record: T, default: tin}"),
                         ['T default null -> "tin" in the schema'])

    def test_each_option_of_a_field_counts(self):
        for type, option, change in [
            ("i32", "state: true", "state false -> true"),
            ("i32", "from: b", 'from null -> "b"'),
            ("i32", "required: true", "required false -> true"),
            ("i32", "min: -1", "min null -> -1"),
            ("f32", "max: 1.5", "max null -> 1.5"),
            ("list<i32>", "owned: true", "owned false -> true"),
            ("list<i32>", "unique: true", "unique false -> true"),
            ("list<Drop>", "key: item", 'key null -> "item"'),
            ("definition", "has: Enemy", 'has [] -> ["Enemy"]'),
            ("definition", "abstract: true", "abstract false -> true"),
        ]:
            text = "{component: T, fields: {b: i32, a: {type: %s}}}"
            found = self.between("schemas/t.yaml", text % type, text % f"{type}, {option}")
            self.assertEqual(found, [f"T.a {change} in the schema"])

    def test_a_rename_changes_no_option_and_no_order(self):
        self.write("schemas/t.yaml", "{component: T, requires: Enemy, provides: Loot,"
                                     " fields: {a: i32, b: {type: i32, from: a}}}")
        for old in ("Enemy", "Loot", "T.a", "Drop.item", "Faction.neutral", "Health.regen", "Health",
                    "wolf.calm", "goblin/dagger"):
            shutil.copytree(self.project, self.outside / "old", dirs_exist_ok=True)
            self.kith("rename", old, "new_" + re.sub(r"\W", "_", old))
            self.assertEqual(len(self.diff()), 1, old)

    def test_the_order_of_values_and_cases_counts(self):
        self.assertEqual(
            self.between("schemas/t.yaml", "{enum: T, values: [a, b, c, d, e]}",
                         "{enum: T, values: [a, x, d, b, c, e]}"),
            ['T order ["b", "c", "d"] -> ["d", "b", "c"] in the schema', "T.x added in the schema"],
        )
        self.assertEqual(
            self.between("schemas/t.yaml", "{variant: T, cases: {A: , B: }}",
                         "{variant: T, cases: {B: , A: }}"),
            ['T order ["A", "B"] -> ["B", "A"] in the schema'],
        )

    def test_so_does_that_of_children_and_modes(self):
        for key in ("children", "modes"):
            text = f"- {{id: t, {key}: {{%s}}}}\n- {{id: u, extends: t, {key}: {{c: {{}}}}}}\n"
            self.assertEqual(
                self.between("data/t.yaml", text % "a: {}, b: {}", text % "b: {}, a: {}"),
                [f'{key} order ["a", "b"] -> ["b", "a"] in t, followed by 1'],
            )

    def test_what_a_mode_does_only_to_other_modes_counts(self):
        text = ("- {id: t, extends: imp, modes: {a: {components: {Loot: {}}}, b: {components: {%s}}}}\n"
                "- {id: u, extends: t}\n")
        for before, after, line in [
            ("Health: {max: 1}", "Health: {max: 1, regen: 0}", 'Health.regen effect "none" -> "sets"'),
            ("$remove: [Loot]", "", 'Loot effect "removes" -> "none"'),
            ("Health: {max: 1}", "Health: {max: 1, regen: 2}", "Health.regen 0 -> 2"),
        ]:
            self.assertEqual(self.between("data/t.yaml", text % before, text % after),
                             [f"{line} in t when b, followed by 1"])

    def test_what_is_left_out(self):
        self.replace("schemas/more.yaml", "{item: definition, odds: f32}", "{odds: f32, item: definition}")
        self.replace("data/monsters.yaml", "Small and mean.\n  formerly: [gobbo]", "Mean.")
        self.replace("data/monsters.yaml", "Health: {max: 20}\n    Enemy:", "Enemy:\n    Health: {max: 20}")
        self.assertEqual(self.output("diff", "../old"), "")

    def test_packs_are_compared_too(self):
        self.kith("pack", "-o", "../old.pack")
        self.assertEqual(self.output("diff", "../old.pack"), "")
        self.kith("set", "wolf", "Beast.side", "neutral")
        self.kith("pack", "-o", "../new.pack")
        self.assertEqual(
            self.output("diff", "../old.pack", "../new.pack", status=1),
            'Beast.side "wild" -> "neutral" in wolf, followed by 1\n',
        )

    def test_in_markdown_text_stays_text(self):
        self.kith("set", "cub", "Beast.name", "`<b>``\n")
        self.kith("set", "imp", "Health.max", "12")
        self.assertEqual(
            self.diff("--format", "markdown"),
            [
                '- `Beast.name` `"Wolf"` → ``` "`<b>``\\n" ``` in `cub`',
                "- `Health.max` 20 → 12 in `imp`",
            ],
        )
