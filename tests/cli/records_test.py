"""Records, modes and constants in `show`, `list` and `explain`."""

import json
import unittest

from support import ProjectTest

CRAFT = """\
- constants: {factor: 2}
- {record: Reagent, id: liquid, abstract: true, fields: {boils: 80}}
- {record: Reagent, id: water, extends: liquid, fields: {boils: {$add: 20}}}
- {record: Reagent, id: coin}
- id: wolf
  components: {Health: {max: 8}, Enemy: }
  modes:
    cub: {components: {Health: {max: 2, regen: 1}}}
    tame: {components: {Health: {max: {$mul: {$const: factor}}}, $remove: Enemy}}
"""


class Records(ProjectTest):
    def setUp(self):
        super().setUp()
        self.write("schemas/craft.yaml", "{record: Reagent, fields: {boils: f32}}\n")
        self.write("data/craft.yaml", CRAFT)

    def test_records_are_shown_and_listed_apart(self):
        self.assertEqual(self.json("list"), ["coin", "goblin", "wolf"])
        self.assertEqual(self.json("show", "--all", "--record", "Reagent"),
                         {"coin": {"boils": 0}, "water": {"boils": 100}})
        self.assertEqual(self.json("list", "--record", "Reagent", "--extends", "liquid"), ["water"])
        self.assertIn("'Reagent'?", self.refusal("list", "--record", "Raegent"))
        self.assertIn("'water'?", self.refusal("show", "watre", "--record", "Reagent"))

    def test_records_are_counted_and_pointed_to(self):
        self.assertIn("3 records, 7 types", self.output("validate"))
        self.assertIn("'--record Reagent'", self.refusal("show", "water"))

    def test_a_mod_that_is_checked_alone_is_told_how_to_find_its_game(self):
        self.write("mods/oil/data/a.yaml", "{record: Reagent, id: oil}\n")
        self.assertIn("'-p . --mod mods/oil'", self.kith("validate", "mods/oil", status=1).stderr)
        self.output("validate", "-p", ".", "--mod", "mods/oil")

    def test_what_needs_a_record_of_no_known_type_is_left_out(self):
        self.write("data/craft.yaml", CRAFT.replace("Reagent, id: liquid", "Zzz, id: liquid"))
        self.assertEqual(self.untouched("--record", "Reagent"), ["coin"])

    def test_a_record_is_explained(self):
        values = self.json("explain", "water", "boils", "--record", "Reagent")["values"]
        self.assertEqual([step["value"] for step in values[0]["steps"]], [0, 80, 100])

    def test_modes_are_shown(self):
        self.assertEqual(self.json("show", "wolf")["wolf"]["modes"], ["cub", "tame"])
        self.assertEqual(self.json("show", "--all", "--mode", "tame", "--mode", "cub"),
                         {"wolf": {"components": {"Health": {"max": 16, "regen": 1}}}})
        self.assertIn("'tame'?", self.refusal("show", "wolf", "--mode", "tmae"))

    def test_explain_names_the_mode_that_decides_and_the_constant(self):
        words = ("explain", "wolf", "Health.max", "--mode", "cub", "--mode", "tame")
        steps = self.json(*words)["values"][0]["steps"]
        self.assertEqual([(step["value"], step.get("mode"), step.get("constants")) for step in steps],
                         [(10, None, None), (8, None, None), (16, "tame", ["factor"])])
        self.assertIn("with the constant factor, in the mode tame", self.output(*words))

    def untouched(self, *words):
        done = self.kith("list", "--keep-going", "--format", "json", *words, status=1)
        return json.loads(done.stdout)

    def test_errors_reach_only_what_they_touch(self):
        self.write("data/craft.yaml", CRAFT.replace("80", "hot").replace("factor: 2", "factor: "))
        self.assertEqual(self.untouched("--record", "Reagent"), ["coin"])
        self.assertEqual(self.untouched(), ["coin", "goblin"])

    def test_a_faulty_record_type_takes_the_types_that_name_it(self):
        self.write("schemas/craft.yaml", "- {record: Reagent, fields: {boils: f33}}\n"
                   "- {component: Flask, fields: {holds: 'map<Reagent, u8>'}}\n")
        self.write("data/more.yaml", "{id: imp, modes: {full: {components: {Flask: }}}}\n")
        self.assertEqual(self.untouched(), ["coin", "goblin", "wolf"])

    def test_a_stray_file_of_records_or_constants_is_noticed(self):
        for text in ("{record: Reagent, id: oil}", "constants: {a: 1}"):
            self.write("stray.yaml", text)
            self.assertIn("not-read", self.kith("list").stderr)


if __name__ == "__main__":
    unittest.main()
