"""Completion, hover, navigation, renames, fixes, symbols and colours."""

from client import edited, text_at
from project import FILES, HARD, ITEMS, MONSTERS, TYPES, ProjectTest

YAML, JSON, SCHEMA = "data/new.yaml", "data/new.json", "schemas/new.yaml"
IMP = "- id: imp\n  extends: goblin\n"
BODY = IMP + "  components:\n"


class Completion(ProjectTest):
    def items(self, name, marked):
        result = self.client.request("textDocument/completion", self.typed(name, marked))
        return {item["label"]: item for item in result["items"]} if result else {}

    def check(self, name, cases):
        for marked, labels in cases.items():
            with self.subTest(marked):
                self.assertEqual(sorted(self.items(name, marked)), sorted(labels.split()))

    def test_data_in_yaml(self):
        self.start()
        self.check(YAML, {
            "- id: imp\n  ex|": "extends",
            "- id: imp\n  comp|\n    Health: {}\n": "components",
            "- con|": "constants components",
            "- record: Reagent\n  id: oil\n  |": "fields doc extends abstract formerly optional",
            "- id: imp\n  extends: |": "chief coin goblin monster",
            "- id: imp\n  extends: [coin, mo|\n  components: {}\n": "monster",
            "- patch: goblin\n  extends: {$add: [co|": "coin",
            "- id: imp\n  abstract: |\n": "true false",
            BODY + "    |": "EntityIdentifier Health Look Loot Unsaved $remove",
            BODY + "    Lo|\n    Look: {}\n": "Loot",
            BODY + "    $remove: [Hea|]\n": "Health",
            BODY + "    Health:\n      regen: 1\n      |\n- id: other\n": "max $replace",
            BODY + "    Health: {ma|\n    Look: {side: evil}\n": "max",
            BODY + "    Health: {regen: 1\n    Look: {side: |}\n": "neutral evil",
            BODY + "    Health: {max: {|": "$mul $add $replace $const",
            BODY + "    Health: {max: {$mul: {$const: |": "boost blood",
            BODY + "    Look: {label: \"open\n    Loot: {drop: 'c|\n": "coin chief",
            BODY + "    Look: {at: {|}, icon: x}": "x y $replace $const",
            BODY + "    Look:\n      icon: icons/|": "coin.png",
            BODY + "    Loot: {drop: m|}": "imp",
            BODY + "    Loot: {holds: {w|": "water",
            BODY + "    Loot: {holds: {$remove: [|": "water",
            BODY + "    Loot: {becomes: |}": "tame",
            BODY + "    Loot: {hand: d|}": "dagger",
            BODY + "    Loot: {effect: |}": "Heal Stun",
            BODY + "    Loot: {effect: {$merge: {Heal: {am|": "amount",
            BODY + "    Loot:\n      drops:\n      - item: coin\n        cha|": "chance",
            BODY + "    Loot:\n      drops:\n        $remove: [co|": "coin",
            BODY + "    Health: {} # |": "",
            IMP + "  doc: >\n    text\n  modes:\n    t|": "tame",
            IMP + "  modes:\n    wild: {group: m|": "mood",
            IMP + "  modes:\n    wild:\n      components: &a\n        Health: {reg|": "regen",
            IMP + "  children:\n    $remove: [|]": "dagger",
            IMP + "  children:\n    knife: {components: {Loot: {hand: ../d|": "dagger",
            IMP + "  relations:\n    Wields:\n      dagger: {g|": "grip",
            "- record: |": "Reagent",
            "- {fields: {bo|}, record: Reagent, id: oil}": "boils",
            "- {record: Reagent, id: oil, extends: |": "water",
            "id: a\n---\nrecord: Reagent\nid: oil\nfields:\n  next: |": "oil water",
        })

    def test_data_in_json(self):
        self.start()
        start = '[\n  {\n    "id": "imp",\n    "components": {\n      '
        rest = '\n      "Look": {}\n    }\n  }\n]\n'
        self.check(JSON, {
            '{"id": "imp", "ex|': "extends",
            '{"id": "imp", "extends": "gob|"}': "goblin",
            '// note\n{"id": "imp", /* x */ "extends": |': "chief coin goblin monster",
            start + '"Lo|' + rest: "Loot",
            start + '"Lo|"' + rest: "Loot",
            start + '"Health": {"ma|, "regen": 1},' + rest: "max",
            start + '"Health": {"max": {"$const": "bo|' + rest: "boost blood",
            start + '"Health": {"max": 1\n      "Loot": {"holds": {"w|' + rest: "water",
            '{"id": "imp", "components": {"He\\u0061lth": {"reg|": 1}}}': "regen",
        })

    def test_schemas_and_the_manifest(self):
        self.start()
        fields = "- component: Speed\n  fields:\n    top: f32\n"
        self.check(SCHEMA, {
            "- enum: Size\n  |": "doc formerly values",
            "- component: Speed\n  requires: [Hea|": "Health",
            "- component: Speed\n  storage: |": "archetype sparse",
            fields + "    side: Fac|": "Faction",
            fields + "    side: map<Reagent, Dro|": "Drop",
            fields + "    side: {type: Faction, default: |": "neutral evil",
            fields + "    now: {type: f32, from: t|": "top",
            fields + "    all: {type: list<Drop>, key: |}": "item chance",
            fields + "    all: {type: f32, req|": "required",
            "- variant: V\n  cases:\n    A: {x: {type: Reagent, default: |": "water",
        })
        self.check("kith.yaml", {"assets: art\nmo|": "mods", "mods: [mods/|": "hard"})

    def test_what_is_inserted(self):
        self.start()
        for name, marked, label, expected in (
                (YAML, "- id: 😀\n  ex|", "extends", "- id: 😀\n  extends: "),
                (YAML, "- {id: a, e|xt: coin}", "extends", "- {id: a, extends: coin}"),
                (YAML, "- {id: a, extends: 'c|}", "coin", "- {id: a, extends: 'coin'}"),
                (JSON, '{"id": "a", ex|}', "extends", '{"id": "a", "extends": }'),
                (JSON, '{"id": "a", "|"}', "extends", '{"id": "a", "extends": }'),
                (JSON, '{"id": "a", "ex|', "extends", '{"id": "a", "extends": '),
                (JSON, '{"id": "a", "abstract": |}', "true", '{"id": "a", "abstract": true}'),
                (SCHEMA, "- {struct: S, fields: {a: list<D|>}}", "Drop", "- {struct: S, fields: {a: list<Drop>}}")):
            item = self.items(name, marked)[label]
            self.assertEqual(edited(self.texts[name], [item["textEdit"]]), expected)

    def test_a_long_list_is_cut(self):
        self.write("data/many.yaml", "".join(f"- id: a{number}z\n" for number in range(1200)) + "- id: z\n")
        result = self.start().request("textDocument/completion", self.typed(YAML, "- {id: imp, extends: z|}"))
        self.assertEqual((result["isIncomplete"], len(result["items"]), result["items"][0]["label"]), (True, 1000, "z"))


class Hover(ProjectTest):
    def hover(self, name, marked):
        return self.client.request("textDocument/hover", self.at(name, marked))["contents"]["value"]

    def test_names_and_values(self):
        self.start()
        self.put(YAML, "- {id: faulty, components: {Health: {max: many}}}")
        for name, marked, parts in (
                (MONSTERS, "{m|ax: {$mul", ["Health.max: i32, default 10, min 1", "The most.", "max = 33", "was 20",
                                            "patch of goblin in mods/hard (mods/hard/data/hard.yaml:3)",
                                            "constant boost", "set by monster (data/monsters.yaml:5)"]),
                (MONSTERS, "max: |5", ["max = 5", "in the mode tame"]),
                (MONSTERS, "$const: b|oost", ["constant boost = 1.5  (data/monsters.yaml:1)"]),
                (MONSTERS, "side: e|vil", ["Attacks on sight."]),
                (MONSTERS, "{w|ater", ["record Reagent.water", "Wet.", '"boils": 99', "holds.water = 2"]),
                (MONSTERS, "becomes: t|ame", ["mode goblin.tame, in the group mood", "Follows."]),
                (MONSTERS, "{d|agger", ["child goblin/dagger", "Rusty.", "grip = 1"]),
                (MONSTERS, "a|mount", ["Effect.Heal.amount: i32"]),
                (MONSTERS, "e|xtends", ["The later one wins"]),
                (ITEMS, '"g|oblin', ["definition goblin, extends monster", "Small and mean.", '"max": 33']),
                (ITEMS, '"b|oils', ["Reagent.boils: f32", "boils = 99", "was 100"]),
                (TYPES, "list<D|rop>", ["struct Drop\n  item: definition"]),
                ("kith.yaml", "m|ods:", ["layered on top"])):
            for part in parts:
                self.assertIn(part, self.hover(name, marked))

    def test_text_stays_text(self):
        self.start()
        self.assertIn(r"Hit \*points\* \<b\>\[x\]\(y\)\<\/b\>", self.hover(MONSTERS, "H|ealth"))
        self.put(YAML, "- {id: a, components: {Look: {label: '````'}}}")
        self.assertIn('`````text\n  label = "````"', self.hover(YAML, "l|abel"))
        self.start(capabilities={})
        self.assertIn("\n\nHit *points* <b>", self.hover(MONSTERS, "H|ealth"))


class Navigation(ProjectTest):
    CASES = (("extends: m|onster", (MONSTERS, 2, "monster")), ("drop: coin|", (ITEMS, 2, "coin")),
             ("|Look", (TYPES, 7, "Look")), ("s|ide", (TYPES, 12, "side")), ("e|vil", (TYPES, 28, "evil")),
             ("w|ater", (ITEMS, 4, "water")), ("becomes: t|ame", (MONSTERS, 18, "tame")),
             ("$const: b|oost", (MONSTERS, 1, "boost")), ("{d|agger", (MONSTERS, 14, "dagger")))

    def definition(self, name, marked):
        return self.place(self.client.request("textDocument/definition", self.at(name, marked)))

    def references(self, name, marked, declaration=True):
        params = {**self.at(name, marked), "context": {"includeDeclaration": declaration}}
        return [self.place(found)[:2] for found in self.client.request("textDocument/references", params)]

    def check(self):
        for marked, place in self.CASES:
            self.assertEqual(self.definition(MONSTERS, marked), place)
        self.assertEqual(self.definition(HARD, "g|oblin"), (MONSTERS, 6, "goblin"))
        self.assertEqual(self.definition(TYPES, "map<R|eagent"), (TYPES, 33, "Reagent"))
        self.assertEqual(self.definition("kith.yaml", "mods/h|ard"), ("mods/hard/kith.yaml", 1, ""))
        self.assertEqual(self.definition(ITEMS, "i|cons/"), ("art/icons/coin.png", 1, ""))
        self.assertEqual(self.references(ITEMS, "g|oblin"), [(ITEMS, 3), (MONSTERS, 6), (HARD, 1)])
        self.assertEqual(self.references(TYPES, "m|ax: {", False),
                         [(ITEMS, 3), (MONSTERS, 5), (MONSTERS, 10), (MONSTERS, 18), (HARD, 3), (TYPES, 6)])

    def test_in_sound_files(self):
        self.start()
        self.check()

    def test_in_files_that_do_not_parse(self):
        self.start()
        self.put(MONSTERS, FILES[MONSTERS].replace("{max: 20}", "&a {max: 20").replace("doc: Small", 'doc: "Small')
                 .replace("abstract: true", "abs") + "- {id: b, components: {Health: *a, Loot: *none")
        self.put(ITEMS, FILES[ITEMS].replace('"#fc0"}}},', '"#fc').replace("]", ""))
        self.put(TYPES, FILES[TYPES].replace("{grip: u8}", "{grip: u8, "))
        self.put("kith.yaml", "assets: art\nmods: [mods/hard")
        self.assertEqual(self.client.problems()["kith.yaml"], ["syntax"])
        self.check()

    def test_symbols(self):
        def tree(symbols):
            return " ".join(one["name"] + (f"({tree(one['children'])})" if one["children"] else "") for one in symbols)

        client = self.start()
        self.put(ITEMS, FILES[ITEMS][:-20])
        for name, expected in (
                (MONSTERS, "boost blood monster(Health) goblin(Health Look Loot dagger Wields tame(Health))"),
                (ITEMS, "coin(Look) chief(Health) water"), (HARD, "goblin(Health)"), ("kith.yaml", "assets mods"),
                (TYPES, "Faction(neutral evil) Effect(Heal(amount) Stun) Reagent(boils next)")):
            self.assertIn(expected, tree(client.request("textDocument/documentSymbol", client.document(name))))
        found = client.request("workspace/symbol", {"query": "WAT"})
        self.assertEqual([(one["containerName"], self.place(one["location"])) for one in found],
                         [("Reagent", (ITEMS, 4, "water"))])
        flat = self.start(capabilities={}).request("textDocument/documentSymbol", client.document(HARD))
        self.assertEqual([(one["name"], one.get("containerName")) for one in flat],
                         [("goblin", None), ("Health", "goblin")])

    def test_colors(self):
        client = self.start()
        self.put(MONSTERS, FILES[MONSTERS] + "- {id: ")
        for name, expected in ((ITEMS, ["#fc0"]), (TYPES, ["#fff"]), (MONSTERS, ["#800000", "#ff000080"])):
            colors = client.request("textDocument/documentColor", client.document(name))
            self.assertEqual([text_at(FILES[name], one["range"]) for one in colors], expected)
        self.assertEqual(colors[1]["color"], {"red": 1, "green": 0, "blue": 0, "alpha": 128 / 255})
        for alpha, labels in ((1, ["#ffcc00", "#ffcc00ff", "#fc0"]), (0.5, ["#ffcc0080"])):
            color = {"red": 1, "green": 0.8, "blue": 0, "alpha": alpha}
            params = {**client.document(MONSTERS), "range": colors[1]["range"], "color": color}
            found = client.request("textDocument/colorPresentation", params)
            self.assertEqual([one["label"] for one in found], labels)
            self.assertIn(f'tint: "{labels[0]}"}}', edited(FILES[MONSTERS], [found[0]["textEdit"]]))


class Changes(ProjectTest):
    def rename(self, name, marked, new):
        return self.client.ask("textDocument/rename", {**self.at(name, marked), "newName": new})

    def test_each_kind_of_name(self):
        client = self.start()
        for marked, new, name, part in (
                ("id: g|oblin", "imp😀", HARD, "- patch: imp😀\n"), ("{m|ax: 20", "top", TYPES, "[limit, max]"),
                ("H|ealth", "Life", ITEMS, '{"Life": {"top": 40}}'), ("e|vil", "bad", TYPES, "formerly: [evil]"),
                ("w|ater", "aqua", ITEMS, '"id": "aqua", "formerly": ["water"]'),
                ("t|ame", "calm", MONSTERS, "    calm: {"), ("b|oost", "more", MONSTERS, "{$const: more}"),
                ("d|agger", "knife", MONSTERS, "Wields: {knife: ")):
            prepared = client.request("textDocument/prepareRename", self.at(MONSTERS, marked))
            self.assertEqual(text_at(self.texts[MONSTERS], prepared["range"]), prepared["placeholder"])
            self.apply(self.rename(MONSTERS, marked, new)["result"])
            self.assertIn(part, self.texts[name])
            self.assertEqual(client.problems(), {})
        self.assertIn("    Life: {top: 20}  # tuned\n", self.texts[MONSTERS])
        self.assertEqual((self.folder / MONSTERS).read_text(), FILES[MONSTERS])

    def test_line_ends_and_other_errors_stay(self):
        self.start(capabilities={})
        self.put(YAML, "\ufeff- id: imp\r\n  extends: nobody\r\n")
        edits = self.rename(YAML, "i|mp", "elf")["result"]["changes"][self.client.uri(YAML)]
        self.assertEqual(edited(self.texts[YAML], edits),
                         "\ufeff- id: elf\r\n  formerly: [imp]\r\n  extends: nobody\r\n")

    def test_refusals(self):
        client = self.start()
        self.assertIsNone(client.request("textDocument/prepareRename", self.at(MONSTERS, "Sm|all")))
        for marked, new, reason in (("id: g|oblin", "coin", "already"), ("id: g|oblin", "a b", "white space"),
                                    ("H|ealth", "i32", "i32"), ("Sm|all", "x", "no name")):
            error = self.rename(MONSTERS, marked, new)["error"]
            self.assertEqual(error["code"], -32803)
            self.assertIn(reason, error["message"])
        self.put(YAML, "- {extends: goblin")
        self.assertIn(YAML, self.rename(MONSTERS, "id: g|oblin", "imp")["error"]["message"])

    def test_quick_fixes(self):
        client = self.start()
        self.put(JSON, '[{"id": "a", "components": {"Health": {"limit": 1}}},\n'
                       ' {"id": "b", "components": {"Health": {"limit": 2}}, "extends": "goblim"}]')
        for marked, titles in (("l|imit", ["Change to 'max'", "Apply all certain fixes in this file"]),
                               ("g|oblim", ["Change to 'goblin'"])):
            here = self.at(JSON, marked)
            params = {**here, "range": {"start": here["position"], "end": here["position"]}}
            self.assertEqual(client.request("textDocument/codeAction", {**params, "context": {"only": ["source"]}}), [])
            actions = client.request("textDocument/codeAction", {**params, "context": {"diagnostics": []}})
            self.assertEqual([action["title"] for action in actions], titles)
            self.assertEqual(actions[0]["isPreferred"], marked == "l|imit")
            self.assertIn(actions[0]["diagnostics"][0], client.diagnostics[JSON])
            self.apply(actions[-1]["edit"])
        self.assertEqual(client.problems(), {})
