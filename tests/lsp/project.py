"""A project that has one of everything, and a server that has loaded it."""

import tempfile
import unittest
from pathlib import Path

from client import Client, edited, position_of, text_at

FILES = {
    "kith.yaml": "assets: art\nmods: [mods/hard]\n",
    "art/icons/coin.png": "",
    "schemas/types.yaml": """\
- component: Health
  doc: Hit *points* <b>[x](y)</b>
  fields:
    max: {type: i32, default: 10, min: 1, doc: The most., formerly: [limit]}
    regen: f32
    current: {type: i32, from: max}
- component: Look
  fields:
    tint: {type: color, default: "#fff"}
    label: string
    icon: asset
    side: Faction
    at: vec2
    shown: bool
- component: Loot
  fields:
    drop: {type: definition, has: [Look]}
    drops: {type: list<Drop>, key: item}
    holds: map<Reagent, f32>
    effect: Effect
    becomes: mode
    hand: entity
- relation: Wields
  fields: {grip: u8}
- struct: Drop
  fields: {item: definition, chance: f32}
- enum: Faction
  values: [neutral, {name: evil, doc: Attacks on sight.}]
- variant: Effect
  cases:
    Heal: {amount: i32}
    Stun:
- record: Reagent
  fields:
    boils: {type: f32, default: 100}
    next: Reagent
""",
    "data/monsters.yaml": """\
- constants: {boost: 1.5, blood: "#800000"}
- id: monster
  abstract: true
  components:
    Health: {max: 20}  # tuned
- id: goblin
  doc: Small and mean.
  extends: monster
  components:
    Health: {max: {$mul: {$const: boost}}}
    Look: {label: "#123456", side: evil, tint: "#ff000080"}
    Loot: {drop: coin, holds: {water: 2}, becomes: tame, effect: {Heal: {amount: 1}}}
  children:
    dagger: {doc: Rusty.}
  relations:
    Wields: {dagger: {grip: 1}}
  modes:
    tame: {doc: Follows., group: mood, components: {Health: {max: 5}}}
""",
    "data/items.json": """\
[
  {"id": "coin", "components": {"Look": {"icon": "icons/coin.png", "tint": "#fc0"}}},
  {"id": "chief", "extends": "goblin", "components": {"Health": {"max": 40}}},
  {"record": "Reagent", "id": "water", "doc": "Wet.", "fields": {"boils": 99}}
]
""",
    "mods/hard/kith.yaml": "name: Hard\n",
    "mods/hard/data/hard.yaml": "- patch: goblin\n  components:\n    Health: {max: {$add: 3}}\n",
}

MONSTERS, ITEMS, TYPES, HARD = "data/monsters.yaml", "data/items.json", "schemas/types.yaml", "mods/hard/data/hard.yaml"


class ProjectTest(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        temporary = tempfile.TemporaryDirectory(prefix="kith é#% ")
        self.addCleanup(temporary.cleanup)
        self.folder = Path(temporary.name).resolve()
        self.texts = dict(FILES)
        for name, text in FILES.items():
            self.write(name, text)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())

    def launch(self, *arguments):
        self.client = Client(self.folder, *arguments)
        self.addCleanup(self.stop, self.client)
        return self.client

    def start(self, root="", capabilities=None):
        self.launch().initialize(root, capabilities)
        return self.client

    def stop(self, client):
        if client.process.returncode is None:
            client.request("shutdown")
            client.notify("exit")
            self.assertEqual(client.end(), 0)

    def put(self, name, text):
        self.texts[name] = text
        self.client.put(name, text)

    def typed(self, name, marked):
        """Makes this the buffer's text, and gives the parameters for the place of its |."""
        self.put(name, marked.replace("|", "", 1))
        return {**self.client.document(name), "position": position_of(marked, marked.index("|"))}

    def at(self, name, marked):
        """The parameters for the | in this part of a file."""
        text = self.texts[name]
        offset = text.index(marked.replace("|", "")) + marked.index("|")
        return {**self.client.document(name), "position": position_of(text, offset)}

    def place(self, location):
        name = self.client.name_of(location["uri"])
        return name, location["range"]["start"]["line"] + 1, text_at(self.texts[name], location["range"])

    def apply(self, edit):
        for change in edit["documentChanges"]:
            name = self.client.name_of(change["textDocument"]["uri"])
            self.assertEqual(change["textDocument"]["version"], self.client.versions.get(name))
            self.put(name, edited(self.texts[name], change["edits"]))
