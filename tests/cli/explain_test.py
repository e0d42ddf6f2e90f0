"""explain."""

from support import ProjectTest


class ExplainTest(ProjectTest):
    def add_mod(self):
        self.write("kith.yaml", "mods: [mods/hard]\n")
        self.write(
            "mods/hard/data/a.yaml", "patch: goblin\ncomponents: {Health: {max: {$add: 5}}}\n"
        )

    def test_text_of_one_field(self):
        self.add_mod()
        self.assertEqual(
            self.output("explain", "goblin", "Health.max"),
            "goblin (data/monsters.yaml:6)\n"
            "  inherits, in this order, from monster\n"
            "  spawns with goblin/dagger\n"
            "\n"
            "Health  added by monster (data/monsters.yaml:4)\n"
            "  max = 35  computed by a patch of goblin in mods/hard (mods/hard/data/a.yaml:2)\n"
            "    was 30  computed by goblin (data/monsters.yaml:11)\n"
            "    was 20  set by monster (data/monsters.yaml:4)\n"
            "    was 10  default (schemas/types.yaml:3)\n",
        )

    def test_the_names_that_set_takes(self):
        self.write(
            "schemas/t.yaml",
            "- {struct: Drop, fields: {item: string}}\n"
            "- {variant: Effect, cases: {Heal: {by: i32}, Burn: {by: i32}}}\n"
            "- {relation: Holds, fields: {hand: string}}\n"
            "- {record: Spot, fields: {at: vec2}}\n"
            "- {component: T, fields: {drops: {type: list<Drop>, key: item}, fx: Effect}}\n",
        )
        self.write(
            "data/t.yaml",
            "- {record: Spot, id: home}\n"
            "- {id: a, components: {T: {drops: [{item: gem}], fx: {Heal: {by: 1}}}},\n"
            "   children: {b: {}, c: {}}, relations: {Holds: {b: {}, c: {}}}}\n",
        )
        for words, expected in [
            ("a T.drops.gem", [(None, "drops")]),
            ("a T.drops.0.item", [(None, "drops")]),
            ("a T.fx.Heal.by", [(None, "fx")]),
            ("a Holds(c).hand", [("c", "hand")]),
            ("a Holds(c)", [("c", None), ("c", "hand")]),
            ("a Holds.hand", [("b", "hand"), ("c", "hand")]),
            ("home at.x --record Spot", [(None, "at")]),
            ("home Spot.at.x --record Spot", [(None, "at")]),
        ]:
            values = self.json("explain", *words.split())["values"]
            self.assertEqual([(value["target"], value["field"]) for value in values], expected)
        for name in ("T.drops.ore", "T.fx.Burn.by", "Holds(d).hand", "T.fx.x"):
            self.assertIn(f"'a' has no '{name}'", self.refusal("explain", "a", name))

    def test_json_of_one_field(self):
        self.add_mod()
        (value,) = self.json("explain", "goblin", "Health.max")["values"]
        self.assertEqual((value["type"], value["field"], value["value"]), ("Health", "max", 35))
        keys = ("kind", "definition", "mod", "patch", "file", "line", "value")
        self.assertEqual(
            [tuple(step[key] for key in keys) for step in value["steps"]],
            [
                ("default", None, None, False, "schemas/types.yaml", 3, 10),
                ("set", "monster", None, False, "data/monsters.yaml", 4, 20),
                ("operator", "goblin", None, False, "data/monsters.yaml", 11, 30),
                ("operator", "goblin", "mods/hard", True, "mods/hard/data/a.yaml", 2, 35),
            ],
        )

    def test_a_whole_definition_has_its_relations(self):
        report = self.json("explain", "goblin")
        self.assertEqual(
            (report["ancestors"], report["children"]), (["monster"], ["goblin/dagger"])
        )
        found = [(v["type"], v["target"], v["field"]) for v in report["values"]]
        self.assertIn(("Enemy", None, None), found)
        self.assertIn(("Wields", "dagger", "hand"), found)

    def test_a_child_and_a_provided_name(self):
        self.assertIn('bag = [".."]  set by', self.output("explain", "goblin/dagger", "Loot"))
        self.assertIn("column = 3  set by coin", self.output("explain", "coin", "Transform"))

    def test_who_uses_a_definition(self):
        self.assertIn(
            "\nextended by goblin (data/monsters.yaml:9)\n", self.output("explain", "monster")
        )
        (mention,) = self.json("explain", "coin")["mentions"]
        self.assertEqual(
            (mention["kind"], mention["definition"], mention["line"]), ("refers", "goblin", 12)
        )

    def test_an_unknown_field(self):
        self.assertIn("did you mean 'Health.max'?", self.refusal("explain", "goblin", "Health.mx"))
        self.assertIn("'coin' has no 'Health'", self.refusal("explain", "coin", "Health"))


class DottedNameTest(ProjectTest):
    def test_the_longest_component_name_wins(self):
        self.write(
            "schemas/moves.yaml",
            "- {component: move, fields: {basic: i32}}\n"
            "- {component: move.basic, fields: {pace: i32}}\n",
        )
        self.write("data/ant.yaml", "{id: ant, components: {move: {}, move.basic: {}}}")
        for wanted, name in (("move", "move"), ("move.basic", "move.basic")):
            values = self.json("explain", "ant", wanted)["values"]
            self.assertEqual({value["type"] for value in values}, {name})
        self.assertNotRegex(self.output("explain", "ant", "move.basic.pace"), r"(?m)^move ")
