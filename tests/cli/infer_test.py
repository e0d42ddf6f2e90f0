import shutil

from support import ROOT, ProjectTest

DATA = """\
- id: a
  components:
    Health: {max: 3}
    Thing:
      count: 1
      speed: 1
      long: 5000000000
      exact: 0.123456789012
      lit: true
      tint: '#fff'
      other: coin
      name: coin
      at: [1, 2.5]
      rolls: [1, 2]
      drops: [{item: coin}]
      words: {a b: 1}
      odd: 1
  children: {b: {components: {Tag: }}}
  relations: {Likes: {b: {much: 1}}}
- id: c
  extends: a
  components:
    Thing: {count: {$mul: 1.5}, speed: 0.5, name: Cy, drops: {$add: [{odds: 0.5}]}, odd: [1]}
- {record: Job, id: cook, fields: {pay: 2}}
"""


class InferTest(ProjectTest):
    def test_each_field_gets_the_narrowest_type_and_declared_types_are_left(self):
        self.write("data/new.yaml", DATA)
        fields = {
            "count": "i32", "speed": "f32", "long": "i64", "exact": "f64", "lit": "bool",
            "tint": "color", "other": "definition", "name": "string", "at": "vec2",
            "rolls": "list<i32>", "drops": "list<ThingDrops>", "words": "map<i32>", "odd": "any",
        }  # fmt: skip
        self.assertEqual(
            self.json("infer"),
            [
                {"component": "Thing", "fields": fields},
                {"component": "Tag"},
                {"relation": "Likes", "fields": {"much": "i32"}},
                {"record": "Job", "fields": {"pay": "i32"}},
                {"struct": "ThingDrops", "fields": {"item": "definition", "odds": "f32"}},
            ],
        )
        self.assertIn("+- component: Tag\n", self.output("infer", "-o", "schemas/a.yaml", "--dry-run"))
        self.output("infer", "-o", "schemas/a.yaml")
        self.output("validate", "--strict")
        self.assertIn("never overwrites", self.refusal("infer", "-o", "schemas/a.yaml"))

    def test_constants_and_ranges(self):
        self.write(
            "data/new.yaml",
            "- {id: a, components: {T: {speed: {$const: walk}, roll: {$const: d6}, back: [2, 1]}}}\n"
            "- {id: b, extends: a, components: {T: {roll: {$mul: 2}, back: 1}}}\n"
            "- constants: {walk: 1.5, d6: [1, 6]}\n",
        )
        fields = {"speed": "f32", "roll": "range<i32>", "back": "any"}
        self.assertEqual(self.json("infer"), [{"component": "T", "fields": fields}])
        self.write("data/new.yaml", "constants: {a: {b: {$const: a}}}\n")
        self.assertEqual(self.json("infer"), [])

    def write_drops(self, drops, operator):
        self.write(
            "data/new.yaml",
            f"- {{id: a, components: {{T: {{drops: {drops}}}}}}}\n"
            f"- {{id: b, extends: a, components: {{T: {{drops: {operator}}}}}}}\n",
        )

    def test_removed_names_show_the_key(self):
        self.write_drops("[{sort: gem, item: ore}, {sort: gem, item: gem}]", "{$remove: [gem]}")
        fields = {"drops": {"type": "list<TDrops>", "key": "item"}}
        self.assertEqual(self.json("infer")[0]["fields"], fields)
        self.output("infer", "-o", "schemas/a.yaml")
        self.output("validate", "--strict")

    def test_a_key_that_the_data_does_not_show_gets_a_note(self):
        for operator in ("{$remove: [gem]}", "{$remove: [tin]}", "{$merge: [{item: gem}]}"):
            self.write_drops("[{item: gem, icon: gem}]", operator)
            self.assertIn("T.drops needs a 'key'", self.kith("infer").stderr)
        for drops, removed in [("[gem]", "gem"), ("[{item: gem}]", "{item: gem}")]:
            self.write_drops(drops, f"{{$remove: [{removed}]}}")
            self.assertNotIn("key", self.output("infer"))

    def test_the_sample_is_valid_under_its_drafts(self):
        shutil.rmtree(self.project)
        shutil.copytree(ROOT / "data", self.project / "data")
        self.output("infer", "-o", "schemas/draft.yaml")
        self.output("validate")

    def test_a_file_that_does_not_parse_is_reported(self):
        self.write("data/new.yaml", "a: [")
        self.assertIn("new.yaml", self.refusal("infer", status=1))
