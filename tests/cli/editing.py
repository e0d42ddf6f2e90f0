"""The small project, with records, modes and constants, and a way to see what a command changed."""

import difflib

from support import ProjectTest

MORE_SCHEMAS = """\
- enum: Faction
  values: [neutral, wild]
- record: Reagent
  fields: {boils: {type: f32, default: 100}, decays: Reagent}
- struct: Drop
  fields: {item: definition, odds: f32}
- variant: Effect
  cases:
    Heal: {by: i32}
    Stun:
- component: Beast
  fields:
    name: string
    side: Faction
    tame: bool
    big: u64
    becomes: mode
    resist: map<f32>
    holds: "map<Reagent, f32>"
    drops: {type: list<Drop>, key: item}
    effect: Effect
"""

BEASTS = """\
- constants: {hardy: 8}
- {record: Reagent, id: water, fields: {boils: 99}}
- {record: Reagent, id: brine, extends: water, fields: {decays: water}}
- id: wolf  # the base
  components:
    Health: {max: {$const: hardy}}
    Beast:
      name: 'Wolf'
      side: wild
      becomes: calm
      resist: {fire: 0.5, ice: 2}
      holds: {water: 1}
      drops: [{item: coin, odds: 0.5}]
      effect: {Heal: {by: 1}}
  modes:
    calm: {components: {Health: {regen: 1}}}
- id: cub
  extends: wolf
"""


class EditingTest(ProjectTest):
    def setUp(self):
        super().setUp()
        self.write("schemas/more.yaml", MORE_SCHEMAS)
        self.write("data/beasts.yaml", BEASTS)

    def lines(self):
        files = sorted(p for p in self.project.rglob("*") if p.suffix in (".yaml", ".json"))
        return [line for path in files for line in path.read_text(encoding="utf-8").splitlines()]

    def changes(self, *words, **options):
        """The lines that the command removed and added. What it printed is left in `done`."""
        before = self.lines()
        self.done = self.kith(*words, **options)
        diff = difflib.unified_diff(before, self.lines(), n=0, lineterm="")
        return [line for line in list(diff)[2:] if not line.startswith("@@")]

    def refused(self, *words, status=1):
        """Standard error, with no file changed."""
        self.assertEqual(self.changes(*words, status=status), [])
        return self.done.stderr

    def component(self, id, name, *more):
        return self.json("show", id, *more)[id]["components"][name]
