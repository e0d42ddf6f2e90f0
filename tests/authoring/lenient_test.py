"""Whatever Kith accepts, its editor schemas accept. Random items are offered to both."""

import json
import random
import re
import sys

from harness import SKIPPED, Case, main

try:
    import jsonschema
    import yaml
except ImportError as missing:
    print(f"skipped: {missing}")
    sys.exit(SKIPPED)

TYPES = """\
- {enum: Side, values: [left, 2, no, true]}
- {struct: Pair, fields: {a: u8, b: string}}
- {variant: Act, cases: {Hit: {a: i32}, Rest: {}}}
- {component: 7}
- {relation: Sees, fields: {a: f32}}
- {record: Ore, fields: {mass: {type: f32, min: -50}, next: Ore}}
- component: All
  fields:
    int: {type: i32, min: -50, max: 5000}
    real: {type: f32, min: -1, max: 1e6}
    flag: bool
    text: string
    tint: color
    at: {type: vec2, min: -50}
    side: Side
    act: Act
    pair: Pair
    ints: {type: list<i16>, min: -50}
    acts: list<Act>
    table: {type: map<f32>, max: 5000}
    who: definition
    free: any
    ore: Ore
    span: {type: range<i32>, min: -50}
    maybe: {type: optional<f32>, min: -50}
    glow: optional<Pair>
    sides: map<Side, u8>
    ores: map<Ore, f32>
    owed: map<definition, i8>
    pairs: {type: list<Pair>, key: b}
    mood: mode
"""
NUMBERS = "0 30 30.0 +4 -2 1e3 1E+2 1e0_1 1_000 1_0.0 0x1f -0x1 0o7 0b11 010 08 .5 -.5 5. 1.5".split()
FLAGS = "true False yes NO On oFF tRue".split()
WORDS = ["left", "2", "no", "true", "Rest", "base", "'#fff'", "'a b'", "2024-01-01", "~"]
FIELDS = {
    "int": NUMBERS, "real": NUMBERS, "flag": FLAGS, "text": WORDS + NUMBERS, "tint": ["'#abc'"],
    "at": ["[N, N]", "{x: N}", "{y: {$add: N}}", "{}"], "side": WORDS, "who": WORDS,
    "act": ["Rest", "{Hit: }", "{Hit: {a: N}}", "{$merge: {Hit: {a: {$mul: N}}}}", "{$merge: Rest}"],
    "pair": ["{a: N, b: W}", "{}"], "acts": ["[~, Rest, {Hit: {a: N}}]"],
    "ints": ["[N, N]", "{$add: [N], $remove: [N]}", "[{$add: N}]"],
    "table": ["{W: N}", "{$remove: W, k: {$mul: N}}", "{$remove: [W]}", "{k: ~}"],
    "free": ["W", "{$odd: [N]}"], "ore": ["tin", "2", "{$const: word}"], "mood": ["calm"],
    "span": ["N", "[-2, N]", "{$mul: N}", "[0, {$const: ten}]", "{$add: {$const: ten}}"],
    "maybe": ["N", "{$add: N}", "{$const: ten}"], "glow": ["{a: N}", "{}", "{$const: pair}"],
    "sides": ["{W: N}", "{$remove: [left]}", "{$const: nothing}"],
    "ores": ["{tin: N, 2: {$const: ten}}", "{$remove: [W]}", "{$remove: {$const: word}}"],
    "owed": ["{base: N}", "{$remove: [{$const: word}]}"],
    "pairs": ["{$remove: [W], $merge: [{b: W, a: {$add: 1}}], $add: [{b: x}]}",
              "{$add: {$const: pairs}}", "[{$const: pair}]"],
}
DEFINITIONS = [
    "$schema: W", "id: I, abstract: F, doc: W", "id: I, extends: [base], formerly: [old_I]",
    "id: I, components: {$remove: 7}", "id: I, components: {$remove: [7], 7: }",
    "id: I, children: {W: {formerly: [gone_I/chest]}}", "id: I, formerly: gone_I/a/b",
    "id: I, children: {W: {$replace: {extends: base}}, $remove: W}",
    "id: I, relations: {Sees: {$replace: {$remove: [a], .: {a: N}}}}",
    "id: I, components: ~, children: ~, relations: {Sees: ~}", "patch: base, doc: W",
    "record: Ore, id: I, extends: tin, abstract: F, fields: {mass: {$add: N}, next: 2}",
    "record: Ore, patch: tin, doc: W, fields: ~", "record: Ore, id: I, formerly: old_I",
    "constants: {I: [N, {a: W}]}", "constants: ~", "patch: I, optional: F",
    "patch: I, optional: F, components: {Breath: {range: N}, All: {new: W}}, relations: {Rides: }",
    "patch: I, optional: F, children: {a: {components: {Breath: }}}, modes: {b: {odd: N}}, odd: W",
    "record: Ore, patch: I, optional: F, fields: {new: N}", "record: Gem, patch: I, optional: F",
    "patch: spare, abstract: F, extends: {$add: base, $remove: []}", "patch: spare, extends: [base]",
    "id: I, modes: {W: {group: W, doc: W, formerly: [x], components: {7: }}, $remove: [b]}",
    "id: I, children: {a: {modes: {b: {$replace: {group: ~}}, c: ~}}}, modes: ~",
]
SCHEMAS = [
    "$schema: W", "component: I, provides: ~, doc: W", "component: I, requires: 7, conflicts: ~",
    "component: I, storage: sparse", "component: I, storage: archetype",
    "struct: I, fields: {W: {type: f32, min: N, default: N}}", "relation: I, fields: ~",
    "struct: I, fields: {a: {type: i32, min: ~, max: N, required: F}}",
    "component: I, fields: {a: {type: list<definition>, owned: F, has: 7}}",
    "enum: I, values: [W, {name: x, formerly: N}]", "variant: I, cases: {W: {$doc: N}, b: }",
    "record: I, default: ~, fields: {a: 'map<Side, Ore>'}", "record: I, doc: W, formerly: old_I",
    "relation: I, exclusive: F, despawn_with_target: F",
    "component: I, fields: {a: range<u8>, b: {type: u8, from: a}, c: {type: f32, state: F}}",
    "struct: I, fields: {a: {type: list<Pair>, key: b}, b: {type: list<u8>, unique: F, key: ~}}",
    "struct: I, fields: {a: {type: definition, abstract: F}}",
]
MANIFESTS = ["data: content", "data: [content, 2]", "assets: [content, true]", "assets: 2",
             "mods: ~, schemas: true", "mods: []", "$schema: 1, data: ~", "name: 2, needs: []"]
BASE = """\
- {id: base, components: {All: {act: {Hit: {a: 2}}}}, modes: {calm: }}
- {id: spare}
- {record: Ore, id: tin}
- {record: Ore, id: 2}
- constants: {ten: 10, word: tin, pair: {a: 1}, pairs: [{b: y}], nothing: {}}
"""


class EditorLoader(yaml.BaseLoader):
    """Types scalars by their look, as YAML 1.2 does. Keys are text."""

    def construct_object(self, node, deep=False):
        if isinstance(node, yaml.MappingNode):
            return {key.value: self.construct_object(value) for key, value in node.value}
        if isinstance(node, yaml.SequenceNode):
            return [self.construct_object(item) for item in node.value]
        for pattern, convert in (
            (r"~|null|", lambda text: None),
            (r"true|True|TRUE|false|False|FALSE", lambda text: text.lower() == "true"),
            (r"0x[0-9a-f]+|0o[0-7]+", lambda text: int(text, 0)),
            (r"[-+]?\d+", int),
            (r"[-+]?(\.\d+|\d+\.?\d*)([eE][-+]?\d+)?", float),
        ):
            if not node.style and re.fullmatch(pattern, node.value):
                return convert(node.value)
        return node.value


# As in editors, and unlike in the standard, 30.0 is no integer.
Editor = jsonschema.validators.extend(
    jsonschema.Draft7Validator, type_checker=jsonschema.Draft4Validator.TYPE_CHECKER
)


class Lenient(Case):
    def setUp(self):
        super().setUp()
        self.random = random.Random(12)
        self.write("schemas/types.yaml", TYPES)
        self.write("data/base.yaml", BASE)
        self.kith("schema", "-o", "out")

    def editor(self, name):
        return Editor(json.loads((self.folder / f"out/{name}.schema.json").read_text()))

    def fill(self, shape, number):
        choices = {"N": NUMBERS, "F": FLAGS, "W": WORDS, "I": [f"n{number}"]}
        return re.sub(r"(?<![A-Za-z])[NFWI]\b", lambda at: self.random.choice(choices[at[0]]), shape)

    def value(self):
        field = self.random.choice(list(FIELDS))
        value = self.random.choice(FIELDS[field] + ["~"])
        if field in ("int", "real") and self.random.random() < 0.3:
            value = "{$mul: N, $add: N}"
        for _ in range(self.random.choice([0, 0, 1, 2])):
            value = f"{{$replace: {value}}}"
        return f"id: I, extends: base, components: {{All: {{{field}: {value}}}}}"

    def compare(self, name, path, shapes):
        items = [f"- {{{self.fill(shape, number)} }}" for number, shape in enumerate(shapes)]
        self.write(path, "\n".join([*items, "- wrong"]))
        problems = json.loads(self.kith("validate", "--format", "json", status=1))["diagnostics"]
        refused = {each["line"] - 1 for each in problems if each["severity"] == "error"}
        accepted = [item for number, item in enumerate(items) if number not in refused]
        self.assertGreater(len(accepted), len(items) / 2)
        editor = self.editor(name)
        flagged = [item for item in accepted if not editor.is_valid(yaml.load(item, EditorLoader))]
        self.assertEqual(flagged, [])

    def test_definitions(self):
        self.compare("definition", "data/a.yaml", [self.value() for _ in range(800)] + DEFINITIONS * 8)

    def test_schemas(self):
        self.compare("schema", "schemas/a.yaml", SCHEMAS * 12)

    def test_manifests(self):
        for folder in ("content", "2", "true"):
            self.write(f"empty/{folder}/a.yaml", "")
        for text in MANIFESTS:
            with self.subTest(text):
                self.write("empty/kith.yaml", f"{{{text}}}")
                self.kith("validate", "empty")
                self.editor("manifest").validate(yaml.load(f"{{{text}}}", EditorLoader))


if __name__ == "__main__":
    main()
