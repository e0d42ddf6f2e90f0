from editing import EditingTest


class RenameTest(EditingTest):
    def added(self, *words):
        return [line[1:].strip() for line in self.changes("rename", *words) if line[0] == "+"]

    def test_a_definition_changes_in_mods_too_and_keeps_its_former_name(self):
        self.write("kith.yaml", "mods: [hard]\n")
        self.write("hard/data/a.yaml", "patch: 'monster'\ndoc: A monster.\n")
        self.assertEqual(
            self.added("monster", "foe"),
            ["- id: foe", "formerly: [monster]", "extends: foe", "patch: 'foe'"],
        )
        self.assertEqual(self.added("goblin", "imp"), ["- id: imp", "formerly: [gobbo, goblin]"])
        self.assertEqual(self.added("imp", "gobbo"), ["- id: gobbo", "formerly: [imp, goblin]"])
        self.assertEqual(self.added("cub", "pup", "--no-formerly"), ["- id: pup"])

    def test_short_forms_are_spelt_out_to_take_formerly(self):
        self.assertIn("heal: {type: f32, formerly: [regen]}", self.added("Health.regen", "heal"))
        self.assertEqual(
            self.added("wild", "feral"),
            ["side: feral", "values: [neutral, {name: feral, formerly: [wild]}]"],
        )
        self.assertEqual(self.added("Stun", "Daze"), ["Daze: {$formerly: [Stun]}"])

    def test_every_kind_leaves_the_values_as_they_were(self):
        self.kith("pack", "-o", "../old.pack")
        for old, new in [
            ("coin", "gold"), ("Reagent.water", "Reagent.aqua"), ("Reagent", "Chemical"),
            ("Drop.item", "what"), ("Drop", "Prize"), ("Transform", "Place"), ("Heal", "Mend"),
            ("by", "amount"), ("calm", "meek"), ("goblin/dagger", "knife"), ("hardy", "tough"),
            ("Wields", "Holds"), ("Health", "Life"), ("boils", "heat"), ("wild", "feral"),
        ]:  # fmt: skip
            self.assertEqual(self.kith("rename", old, new).stderr, "")
        changes = self.json("diff", "../old.pack", status=1)["changes"]
        self.assertEqual({change["kind"] for change in changes}, {"renamed"})
        self.assertEqual(len(changes), 14)

    def test_a_child_is_one_thing_only_where_it_is_inherited(self):
        self.write(
            "data/more.yaml",
            "- {id: chief, extends: goblin, children: {dagger: {doc: Big.}, hat: {}}}\n"
            "- {id: rack, children: {dagger: {}}}\n",
        )
        error = self.refused("rename", "dagger", "knife", status=2)
        self.assertIn("--kind child goblin/dagger", error)
        self.assertIn("--kind child rack/dagger", error)
        self.assertIn("already a child 'hat'", self.refused("rename", "goblin/dagger", "hat"))
        self.assertEqual(
            self.added("chief/dagger", "knife"),
            [
                "Loot: {drop: coin, bag: [., knife]}",
                "knife: {components: {Loot: {bag: [..]}}, formerly: [dagger]}",
                "Wields: {knife: {hand: 1}}",
                "- {id: chief, extends: goblin, children: {knife: {doc: Big.}, hat: {}}}",
            ],
        )

    def test_a_child_or_a_mode_that_starts_afresh_takes_formerly(self):
        text = (
            "- {id: a, PART: {x: {}}}\n"
            "- {id: again, extends: a, PART: {$remove: [x], x: {}}}\n"
            "- {id: without, extends: a, PART: {$remove: [x]}}\n"
            "- {id: back, extends: without, PART: {x: {}}}\n"
            "- {id: anew, extends: a, PART: {x: {$replace: {}}}}\n"
            "- {id: older, extends: a, PART: {x: {formerly: [w]}}}\n"
            "- {id: heir, extends: a, PART: {x: {}}}\n"
            "- {patch: heir, PART: {$remove: [x], x: {}}}\n"
            "- {id: box, children: {in: {extends: a}}}\n"
            "- {id: bin, extends: box, children: {in: {PART: {$remove: [x], x: {}}}}}\n"
        )
        for part, name in (("children", "a/x"), ("modes", "a.x")):
            self.write("data/more.yaml", text.replace("PART", part))
            lines = self.added(name, "y")
            self.assertEqual(
                ["x]" in line for line in lines],
                [True, True, False, True, True, True, False, True, True],
            )

    def test_a_name_that_means_several_things_needs_its_kind(self):
        self.write("data/more.yaml", "id: wild\n")
        self.assertIn("--kind value Faction.wild", self.refused("rename", "wild", "x", status=2))
        self.assertEqual(self.added("wild", "x", "--kind", "definition")[0], "id: x")

    def test_bad_names_are_refused(self):
        self.assertIn("duplicate-id", self.refused("rename", "cub", "wolf"))
        self.assertIn("duplicate-id", self.refused("rename", "Health.max", "regen"))
        self.assertIn("bad-name", self.refused("rename", "cub", "a b"))
        self.assertIn("'wolf'", self.refused("rename", "wolg", "x", status=2))

    def test_an_alias_follows_unless_it_is_also_plain_text(self):
        text = "- {id: &n rat, components: {Loot: {drop: *n}%s}}\n"
        self.write("data/more.yaml", text % ", Beast: {name: *n}")
        self.assertIn("alias '*n'", self.refused("rename", "rat", "mouse"))
        self.write("data/more.yaml", text % "")
        self.kith("rename", "rat", "mouse")
        self.assertEqual(self.component("mouse", "Loot")["drop"], "mouse")

    def test_so_does_a_constant(self):
        text = "- constants: {c: cub}\n- {id: rat, components: {Loot: {drop: {$const: c}}%s}}\n"
        self.write("data/more.yaml", text % ", Beast: {name: {$const: c}}")
        self.assertIn("constant", self.refused("rename", "cub", "pup"))
        self.write("data/more.yaml", text % "")
        self.assertIn("- constants: {c: pup}", self.added("cub", "pup"))


class RefsTest(EditingTest):
    def test_every_use_has_its_place(self):
        self.assertEqual(
            self.output("refs", "monster"),
            "definition monster\n"
            "  data/monsters.yaml:1:7: monster declares it\n"
            "  data/monsters.yaml:9:12: goblin extends it\n",
        )
        (name,) = self.json("refs", "Reagent.water")["names"]
        uses = [(place["role"], place["in"]) for place in name["places"]]
        self.assertEqual(
            uses, [("declares", "water"), ("extends", "brine"), ("uses", "brine"), ("uses", "wolf")]
        )

    def test_what_nothing_uses(self):
        self.write("schemas/a.yaml", "{component: A, fields: {wait: {type: u8, state: true}}}\n")
        names = {name["name"] for name in self.json("refs", "--unused")["names"]}
        self.assertLessEqual({"goblin", "Reagent.brine", "Beast.tame", "Effect.Stun"}, names)
        self.assertFalse({"monster", "coin", "Health.max", "Drop", "hardy", "A.wait"} & names)

    def test_a_value_that_is_held_by_default_is_used(self):
        self.write("schemas/a.yaml", "- {enum: E, values: [x, y]}\n- {struct: S, fields: {e: E}}\n"
                                     "- {component: A, fields: {e: E}}\n- {record: R, fields: {e: E}}\n"
                                     "- {component: B, fields: {all: list<S>}}\n")
        for item, unused in [
            ("components: {B: {}}", ["E.x", "E.y"]),
            ("components: {A: {e: y}}", ["E.x"]),
            ("components: {A: {}}", ["E.y"]),
            ("children: {b: {components: {B: {all: [{}]}}}}", ["E.y"]),
            ("modes: {m: {components: {A: {}}}}", ["E.y"]),
            ("record: R", ["E.y"]),
        ]:
            self.write("data/a.yaml", f"{{id: a, {item}}}")
            names = [name["name"] for name in self.json("refs", "--unused")["names"]]
            self.assertEqual([name for name in names if name.startswith("E.")], unused, item)


class FixTest(EditingTest):
    def setUp(self):
        super().setUp()
        self.write(
            "schemas/old.yaml",
            "- {component: Armor, formerly: Mail, fields: {sort: {type: Metal, formerly: kind}}}\n"
            "- {enum: Metal, formerly: Ore, values: [{name: iron, formerly: fe}]}\n"
            "- {struct: Pile, fields: {all: 'list<Ore>'}}\n",
        )
        self.write("data/old.yaml", "id: a\nextends: gobbo\ncomponents: {Mail: {kind: fe}}\n")

    def test_former_names_are_replaced_at_every_depth(self):
        self.assertEqual(self.changes("validate", "--fix", "--dry-run"), [])
        self.assertIn("+components: {Armor: {sort: iron}}\n", self.done.stdout)
        changes = self.changes("validate", "--fix")
        self.assertIn("+- {struct: Pile, fields: {all: 'list<Metal>'}}", changes)
        self.assertEqual(self.done.stdout, "fixed 5 names in 2 files, leaving 0 errors\n")
        self.output("validate", "--strict")

    def test_guesses_stay_hints(self):
        self.write("data/typo.yaml", "{id: b, components: {Helth: {}}}\n")
        result = self.json("validate", "--fix", status=1)
        self.assertEqual([found["file"] for found in result["diagnostics"]], ["data/typo.yaml"])
        self.assertEqual(result["fixed"], 5)
