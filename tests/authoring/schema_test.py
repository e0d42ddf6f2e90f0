"""kith schema, judged by a real validator."""

import json
import re
import sys

from harness import AWKWARD, PROJECTS, SKIPPED, WORKSHOP, Case, main

try:
    import jsonschema
    import yaml
except ImportError as missing:
    print(f"skipped: {missing}")
    sys.exit(SKIPPED)


def documents(path):
    text = path.read_text(encoding="utf-8-sig")
    if path.suffix in (".yaml", ".yml"):
        return list(yaml.load_all(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)))
    for extra in (r"//[^\n]*|/\*.*?\*/", r",(?=\s*[]}])"):
        text = re.sub(rf'("(?:[^"\\]|\\.)*")|{extra}', lambda found: found[1] or "", text, flags=re.S)
    return [json.loads(text)]


# Each is the `components` of a definition in the awkward project.
GOOD = """
Health:
Health: {max: null}
Health: {max: {$mul: 1.5, $add: -1}}
Health: {max: {$replace: 3}}
Health: {$replace: {max: 3}}
$remove: [Health]
Numbers: {flag: off, whole: 30.0, text: no}
Look: {at: {x: {$add: 1}}, tint: "#ff880080", side: {$replace: player}}
Bag: {drops: {$remove: [{item: coin, chance: 0.25}], $add: [{item: coin}]}}
Bag: {resist: {$remove: [ice], fire: {$add: 1}, acid: null}}
Bag: {resist: {$replace: {fire: 1}}}
Bag: {use: Stun, notes: {a: {$odd: [1]}}}
Bag: {use: {Heal: }}
"""
BAD = """
Helth: {}
Health: {mx: 1}
Health: {max: 0}
Health: {max: 1.5}
Health: {max: "30"}
Health: {max: {$mult: 2}}
Health: {max: {$replace: 0}}
Health: {$replace: {mx: 3}}
Guards: {}
$remove: [Helth]
Numbers: {flag: flase}
Numbers: {byte: 256}
Numbers: {tiny: -129}
Numbers: {text: [a]}
Look: {at: [1]}
Look: {at: [1, -101]}
Look: {at: {z: 1}}
Look: {tint: red}
Look: {side: monstr}
Bag: {drops: [{itm: coin}]}
Bag: {drops: {$add: [{item: coin, chance: 2}]}}
Bag: {grid: [[10]]}
Bag: {resist: {fire: -1}}
Bag: {resist: {$remov: 1}}
Bag: {use: Stunn}
Bag: {use: {Heal: {amont: 1}}}
Bag: {use: {Heal: {}, Stun: {}}}
"""


class Schema(Case):
    def validators(self, project):
        self.kith("schema", "-p", project, "-o", "out")
        return {name: jsonschema.Draft7Validator(*documents(self.folder / f"out/{name}.schema.json"))
                for name in ("definition", "schema", "manifest")}

    def test_accepts_whole_projects(self):
        for project in PROJECTS:
            validators = self.validators(project)
            files = [(name, path) for name, folder in (("definition", "data"), ("schema", "schemas"))
                     for path in (project / folder).rglob("*")
                     if path.suffix in (".json", ".jsonc", ".yaml", ".yml")]
            self.assertTrue(files)
            for name, path in files + [("manifest", path) for path in project.glob("kith.yaml")]:
                for document in documents(path):
                    with self.subTest(path=path):
                        validators[name].validate(document)

    def test_is_valid_json_schema(self):
        for validator in self.validators(AWKWARD).values():
            jsonschema.Draft7Validator.check_schema(validator.schema)

    def test_agrees_with_kith_line_by_line(self):
        validator = self.validators(AWKWARD)["definition"]
        good, bad = GOOD.strip().splitlines(), BAD.strip().splitlines()
        items = [f"- {{id: n{number}, extends: chest, components: {{{line} }}}}"
                 for number, line in enumerate(good + bad)]
        self.write("data/a.yaml", "\n".join(items))
        self.write("kith.yaml", json.dumps({"mods": [str(AWKWARD)]}))
        problems = json.loads(self.kith("validate", "--format", "json", status=1))["diagnostics"]
        refused = {problem["line"] - 1 for problem in problems}
        for number, item in enumerate(items):
            with self.subTest(item):
                self.assertEqual(validator.is_valid(yaml.safe_load(item)), number < len(good))
                self.assertEqual(number not in refused, number < len(good))

    def test_rejects_misspelt_keys(self):
        validators = self.validators(AWKWARD)
        for name, text in (
                ("definition", "{id: a, extend: b}"),
                ("definition", "{components: {}}"),
                ("definition", "{id: a, patch: b}"),
                ("definition", "{id: a b}"),
                ("definition", "{id: a, children: {b: {components: {Helth: }}}}"),
                ("definition", "{id: a, relations: {Guards: {.: {radus: 1}}}}"),
                ("schema", "{component: A, field: {}}"),
                ("schema", "{component: A, values: [b]}"),
                ("schema", "{component: A, fields: {x: {type: i32, defualt: 1}}}"),
                ("schema", "{doc: nothing}"),
                ("manifest", "{mod: [a]}")):
            with self.subTest(text):
                self.assertFalse(validators[name].is_valid(yaml.safe_load(text)))

    def test_leaves_only_an_optional_patch_unchecked(self):
        validator = self.validators(AWKWARD)["definition"]
        for keys, valid in (("patch: dragon, optional: true", True),
                            ("patch: dragon, optional: 'Yes'", True),
                            ("patch: dragon, optional: false", False),
                            ("patch: dragon, optional: 'no'", False),
                            ("patch: dragon, optional: null", False),
                            ("patch: dragon", False),
                            ("id: dragon, optional: true", False)):
            item = yaml.safe_load(f"{{{keys}, components: {{Breath: {{range: 5}}}}}}")
            with self.subTest(keys):
                self.assertEqual((validator.is_valid(item), validator.is_valid([item])), (valid, valid))

    def test_checks_records_keys_and_modes(self):
        validator = self.validators(WORKSHOP)["definition"]
        for text in ("{record: Reagent, id: a, fields: {pay: 1}}",
                     "{record: Reagent, id: a, components: {}}",
                     "{id: a, fields: {}}",
                     "{id: a, optional: true}",
                     "{id: a, components: {Flask: {resists: {frie: 1}}}}",
                     "{id: a, components: {Loot: {gold: [1, 2, 3]}}}",
                     "{id: a, components: {Loot: {gold: [-1, 2]}}}",
                     "{id: a, components: {Loot: {glow: {radus: 1}}}}",
                     "{id: a, components: {Loot: {gold: {$mul: {$cnst: b}}}}}",
                     "{id: a, components: {Vigour: {current: 1}}}",
                     "{id: a, modes: {b: {grup: c}}}",
                     "{id: a, modes: {b: {components: {Lot: }}}}"):
            with self.subTest(text):
                self.assertFalse(validator.is_valid(yaml.safe_load(text)))
        offered = validator.schema["definitions"]["record.Reagent"]["allOf"][0]["anyOf"][1]["enum"]
        self.assertEqual(offered, ["acid", "tar", "water"])

    def test_offers_docs_defaults_and_ids(self):
        validator = self.validators(AWKWARD)["definition"]
        entries = validator.schema["definitions"]
        field = entries["type.Health"]["properties"]["max"]
        self.assertEqual(field["default"], 10)
        self.assertEqual(field["description"], "When unhurt.\n\ni32, default 10, min 1")
        self.assertEqual(entries["ids.Item"]["anyOf"][1]["enum"], ["coin"])
        self.assertIn("base", entries["parent"]["anyOf"][1]["enum"])
        validator.validate(yaml.safe_load(
            "{id: a, extends: just_typed, components: {Bag: {drops: [{item: just_typed}]}}}"))


if __name__ == "__main__":
    main()
