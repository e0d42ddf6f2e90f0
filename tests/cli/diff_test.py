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
