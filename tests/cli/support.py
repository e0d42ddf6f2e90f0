"""A small project in a folder of its own, and the `kith` that $KITH names to run in it."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
KITH = os.path.abspath(os.environ.get("KITH", ROOT / "build" / "kith"))
HOT_RELOAD = os.environ.get("KITH_HOT_RELOAD", "1") == "1"
WINE = os.environ.get("KITH_UNDER_WINE") == "1"
HAS_CSV = os.environ.get("KITH_HAS_CSV", "1") == "1"

SCHEMAS = """\
- component: Health
  fields:
    max: {type: i32, default: 10, min: 1}
    regen: f32
- component: Enemy
- component: Transform
  fields: {position: vec2}
- component: Tile
  provides: Transform
  fields: {column: u8}
- component: Loot
  fields: {drop: definition, bag: {type: list<entity>, owned: true}}
- relation: Wields
  fields: {hand: u8}
"""

MONSTERS = """\
- id: monster
  abstract: true
  components:
    Health: {max: 20}
    Enemy:
- id: goblin
  doc: Small and mean.
  formerly: [gobbo]
  extends: monster
  components:
    Health: {max: {$mul: 1.5}}
    Loot: {drop: coin, bag: [., dagger]}
  children:
    dagger: {components: {Loot: {bag: [..]}}}
  relations:
    Wields: {dagger: {hand: 1}}
"""

ITEMS = '{"id": "coin", "components": {"Tile": {"column": 3}}}\n'

GOBLIN = {
    "components": {
        "Health": {"max": 30, "regen": 0},
        "Enemy": {},
        "Loot": {"drop": "coin", "bag": [".", "dagger"]},
    },
    "children": {"dagger": {"components": {"Loot": {"drop": None, "bag": [".."]}}}},
    "relations": {"Wields": {"dagger": {"hand": 1}}},
}
COIN = {"components": {"Tile": {"column": 3}}}

TYPO = "id: rat\ncomponents:\n  Helth: {max: 3}\n"
WARNING = "id: ghost\ncomponents: {$remove: [Enemy]}\n"


def environment(**changes):
    """Sanitizers get an exit status of their own, so that a report cannot pass for bad data."""
    result = {key: value for key, value in os.environ.items() if key != "NO_COLOR"}
    for name in ("ASAN_OPTIONS", "UBSAN_OPTIONS"):
        result[name] = result.get(name, "") + ":exitcode=99"
    return {**result, "TERM": "xterm", **changes}


class ProjectTest(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        temporary = tempfile.TemporaryDirectory()
        self.addCleanup(temporary.cleanup)
        self.outside = Path(temporary.name)
        self.project = self.outside / "my jeu é"
        self.write("schemas/types.yaml", SCHEMAS)
        self.write("data/monsters.yaml", MONSTERS)
        self.write("data/items.json", ITEMS)

    def write(self, name, text):
        """Replaces the file in one step, so that a watcher never sees half of it."""
        path = self.project / name
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = self.outside / "draft"
        draft.write_text(text, encoding="utf-8")
        draft.replace(path)

    def kith(self, *words, status=0, **options):
        options = {"cwd": self.project, "stdout": subprocess.PIPE, "env": environment(), **options}
        done = subprocess.run(
            [KITH, *words], stderr=subprocess.PIPE, encoding="utf-8", timeout=60, **options
        )
        self.assertEqual(done.returncode, status, f"{done.stdout}{done.stderr}")
        return done

    def output(self, *words, **options):
        """Standard output, with nothing on standard error."""
        done = self.kith(*words, **options)
        self.assertEqual(done.stderr, "")
        return done.stdout

    def json(self, *words, **options):
        return json.loads(self.output(*words, "--format", "json", **options))

    def refusal(self, *words, status=2, **options):
        """Standard error, with nothing on standard output."""
        done = self.kith(*words, status=status, **options)
        self.assertEqual(done.stdout, "")
        return done.stderr
