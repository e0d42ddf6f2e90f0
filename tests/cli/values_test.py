"""list, show and spawn."""

import json

from support import COIN, GOBLIN, ROOT, TYPO, WARNING, ProjectTest

OUTLINE = """\
goblin:
  # Small and mean.
  components:
    Health: {max: 30, regen: 0}
    Enemy: {}
    Loot: {drop: "coin", bag: [".", "dagger"]}
  children:
    dagger:
      components:
        Loot: {drop: null, bag: [".."]}
  relations:
    Wields:
      dagger: {hand: 1}

coin:
  components:
    Tile: {column: 3}
"""


class ListTest(ProjectTest):
    def test_filters(self):
        for words, ids in (
            ("", ["coin", "goblin"]),
            ("--abstract", ["coin", "goblin", "monster"]),
            ("--with Enemy", ["goblin"]),
            ("--with Wields", ["goblin"]),
            ("--with Transform", ["coin"]),
            ("--with Enemy --with Tile", []),
            ("--extends monster --abstract", ["goblin"]),
        ):
            with self.subTest(words):
                self.assertEqual(self.json("list", *words.split()), ids)

    def test_an_unknown_filter_is_not_an_empty_list(self):
        self.assertIn("did you mean 'Health'?", self.refusal("list", "--with", "Helth"))
        self.assertIn("did you mean 'monster'?", self.refusal("list", "--extends", "monstr"))


class ShowTest(ProjectTest):
    def test_json(self):
        self.assertEqual(self.json("show", "--all"), {"coin": COIN, "goblin": GOBLIN})

    def test_text_has_each_id_once_in_the_order_given(self):
        self.assertEqual(self.output("show", "goblin", "coin", "goblin"), OUTLINE)

    def test_a_long_component_gets_a_line_for_each_field(self):
        self.write("data/long.yaml", f"id: {'x' * 90}\ncomponents: {{Loot: {{drop: {'x' * 90}}}}}")
        self.assertIn(
            f'Loot:\n      drop: "{"x" * 90}"\n      bag: []\n', self.output("show", "--all")
        )

    def test_abstract_definitions_and_children(self):
        shown = self.json("show", "monster", "goblin/dagger")
        self.assertEqual(shown["monster"]["components"]["Health"]["max"], 20)
        self.assertEqual(shown["goblin/dagger"], GOBLIN["children"]["dagger"])

    def test_every_unknown_id_gets_its_hint(self):
        errors = self.refusal("show", "coin", "gobiln", "goblin/dager", "gobbo")
        self.assertIn("did you mean 'goblin'?", errors)
        self.assertIn("did you mean 'goblin/dagger'?", errors)
        self.assertIn("it is now called 'goblin'", errors)

    def test_errors_go_to_standard_error_in_the_format_asked_for(self):
        self.write("data/rat.yaml", TYPO)
        self.assertIn("data/rat.yaml:3:3: error: ", self.refusal("show", "coin", status=1))
        report = json.loads(self.refusal("show", "coin", "--format=json", status=1))
        self.assertEqual([d["code"] for d in report["diagnostics"]], ["unknown-component"])

    def test_warnings_do_not_spoil_the_result(self):
        self.write("data/ghost.yaml", WARNING)
        done = self.kith("show", "coin", "--format=json")
        self.assertEqual(json.loads(done.stdout), {"coin": COIN})
        self.assertEqual(json.loads(done.stderr)["diagnostics"][0]["severity"], "warning")


class SpawnTest(ProjectTest):
    def test_json(self):
        self.assertEqual(
            self.json("spawn", "--all", "--count=50"), {"coin": COIN, "goblin": GOBLIN}
        )

    def test_text_adds_the_totals(self):
        text = self.output("spawn", "goblin", "coin", "--count", "1000")
        outline, totals, _ = text.rsplit("\n", 2)
        self.assertEqual(outline, OUTLINE)
        self.assertRegex(
            totals, r"^spawned 3000 entities, \d+ archetypes, in [\d.]+ [mu]?s, using [\d.]+ KiB"
        )

    def test_what_cannot_be_spawned(self):
        self.assertRegex(self.refusal("spawn", "monster"), "(?s)abstract.*such as 'goblin'")
        self.assertIn("only with 'goblin'", self.refusal("spawn", "goblin/dagger"))

    def test_bad_counts(self):
        for count in ("0", "-1", "2.5", "many", "99999999999999999999"):
            with self.subTest(count):
                self.assertIn(f"not '{count}'", self.refusal("spawn", "coin", "--count", count))
        self.assertIn("more than a world holds", self.refusal("spawn", "goblin", "--count=1e9"))


class SampleGameTest(ProjectTest):
    def test_it_is_valid_and_spawns_as_it_shows(self):
        self.assertEqual(self.json("validate", "--strict", cwd=ROOT), {"diagnostics": []})
        spawned = self.json("spawn", "--all", cwd=ROOT)
        self.assertIn("siege", spawned)
        for entity in spawned.values():
            health = entity["components"].get("Health")
            if health:  # `show` prints the low end of what an instance draws
                low, high = health["roll"]
                self.assertTrue(low <= health["vigor"] <= high)
                health["vigor"] = low
        shown = self.json("show", "--all", cwd=ROOT)
        for definition in shown.values():
            definition.pop("modes", None)  # those that it could enter
        self.assertEqual(spawned, shown)
