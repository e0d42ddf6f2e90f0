"""Messages good and bad, keeping track of text, and diagnostics."""

import json
import random
import shutil

from client import DRIVE, edited, position_of, text_at
from project import FILES, HARD, ITEMS, MONSTERS, TYPES, ProjectTest

YAML, JSON, SCHEMA = "data/new.yaml", "data/new.json", "schemas/new.yaml"
BAD = "- {id: imp, components: {Helth: {}}}\n"


class Messages(ProjectTest):
    def code(self, response):
        return response["error"]["code"]

    def test_lifecycle(self):
        client = self.launch("--stdio")
        self.assertEqual(self.code(client.ask("workspace/symbol", {"query": ""})), -32002)
        client.put(MONSTERS, BAD)
        self.assertEqual(self.code(client.ask("initialize")), -32602)
        self.assertEqual(client.initialize()["positionEncoding"], "utf-16")
        self.assertEqual(client.problems(), {})
        self.assertEqual(self.code(client.ask("initialize", {"capabilities": {}})), -32600)
        self.assertIsNone(client.request("shutdown"))
        self.assertEqual(self.code(client.ask("workspace/symbol", {"query": ""})), -32600)
        client.notify("exit")
        self.assertEqual(client.end(), 0)
        self.start().notify("exit")
        self.assertEqual(self.client.end(), 1)
        self.assertEqual(self.start().end(), 1)

    def test_bad_frames_and_bodies(self):
        client = self.start()
        for data in (b"Length: 2\r\n\r\n{}", b"Content-Length: x\r\n\r\n", b"Content-Length: -1\r\n\r\n",
                     b"Content-Length: 99999999999999999999999\r\n\r\n{}", b"\xff\0" * 9000,
                     b"Content-Length: 2\r\nContent-Type: text/json; charset=utf-16\r\n\r\n{}",
                     b"Content-Length: 0\r\n\r\n", b"Content-Length: 1\r\n\r\n{}", b"Content-Length: 3\r\n\r\n{}x"):
            client.write(data)
            response = client.response()
            self.assertEqual((response["id"], self.code(response)), (None, -32700), data)
            self.assertEqual(client.problems(), {})
        for message in ([], 3, {}, {"id": 1, "method": "shutdown"}, {"jsonrpc": "2.0", "id": {}, "method": "x"}):
            client.send(message)
            self.assertEqual(self.code(client.response()), -32600)
        client.send(b"[" * 100000)
        self.assertEqual(self.code(client.response()), -32700)

    def test_a_message_in_pieces(self):
        client = self.start()
        body = json.dumps({"jsonrpc": "2.0", "id": "é", "method": "$/other"}, ensure_ascii=False).encode()
        header = b"content-length:%d\r\nContent-Type: application/vscode-jsonrpc; charset=utf8\r\n\r\n" % len(body)
        for byte in header + body:
            client.write(bytes([byte]))
        response = client.response()
        self.assertEqual((response["id"], self.code(response)), ("é", -32601))

    def test_bad_parameters(self):
        client = self.start()
        here = self.at(MONSTERS, "id: |goblin")
        for method, params in (("hover", {}), ("hover", client.document(MONSTERS)), ("rename", here),
                               ("completion", {**here, "position": {"line": -1, "character": 0}}),
                               ("codeAction", here), ("documentSymbol", {"textDocument": {"uri": 3}})):
            self.assertEqual(self.code(client.ask("textDocument/" + method, params)), -32602, method)
        client.notify("$/cancelRequest", {"id": 1})
        client.send({"jsonrpc": "2.0", "id": 7, "result": None})
        client.notify("textDocument/didChange", client.document(MONSTERS))
        client.notify("textDocument/didOpen", client.document(MONSTERS))
        client.put(MONSTERS, FILES[MONSTERS])
        client.change(MONSTERS, {"range": 3, "text": "x"})
        self.assertEqual((client.problems(), len(client.logged)), ({}, 3))
        self.assertIsNone(client.request("textDocument/hover", {**here, "position": {"line": 999, "character": 1e99}}))


class Diagnostics(ProjectTest):
    def test_across_files_and_cleared(self):
        client = self.start()
        self.put(MONSTERS, FILES[MONSTERS].replace("id: goblin", "id: goblim"))
        self.assertEqual(set(client.problems()), {ITEMS, HARD})
        found = client.diagnostics[ITEMS][0]
        self.assertEqual(text_at(FILES[ITEMS], found["range"]), '"goblin"')
        self.assertIn("did you mean 'goblim'?", found["message"])
        client.close(MONSTERS)
        self.assertEqual(client.problems(), {})
        self.put(TYPES, FILES[TYPES].replace("regen: f32", "regen: f33"))
        self.assertEqual(list(client.problems()), [TYPES])
        self.put(TYPES, FILES[TYPES])
        self.put("kith.yaml", "assets: art\nmods: [mods/none]\n")
        self.assertEqual(list(client.problems()), ["kith.yaml"])

    def test_notes_and_new_files(self):
        client = self.start()
        self.put("data/new/twin.yaml", "- id: coin\n")
        self.assertEqual(client.problems(), {"data/new/twin.yaml": ["duplicate-id"]})
        note = client.diagnostics["data/new/twin.yaml"][0]["relatedInformation"][0]
        self.assertEqual(self.place(note["location"]), (ITEMS, 2, '"coin"'))
        self.put("data/new/twin.yaml", "")
        self.assertEqual(client.problems(), {})

    def test_sent_again_on_opening_and_closing(self):
        self.write(HARD, BAD)
        client = self.start()
        for steps in (["open"], ["close", "open"], ["close"]):
            client.problems()
            client.diagnostics.clear()
            for step in steps:
                client.put(HARD, BAD) if step == "open" else client.close(HARD)
            self.assertEqual(client.problems(), {HARD: ["unknown-component"]})

    def test_a_request_leaves_the_syntax_error(self):
        client = self.start()
        client.request("textDocument/completion", self.typed(HARD, "- patch: goblin\n  components: {Hea|"))
        self.put(ITEMS, FILES[ITEMS] + "\n")
        self.assertEqual(client.problems(), {HARD: ["syntax"]})

    def test_columns(self):
        text = '\ufeff- {id: é😀, components: {Helth: {}}}\r\n- {id: 😀, extends: nobody}\r\n'
        for encoding in ("utf-8", "utf-16", "utf-32"):
            client = self.start(capabilities={"general": {"positionEncodings": ["utf-7", encoding]}})
            self.put("data/wide.yaml", text)
            client.problems()
            spans = [{"start": position_of(text, text.index(word), encoding),
                      "end": position_of(text, text.index(word) + len(word), encoding)} for word in ("Helth", "nobody")]
            self.assertEqual([found["range"] for found in client.diagnostics["data/wide.yaml"]], spans)
            client.change("data/wide.yaml", {"range": spans[0], "text": "Health"}, {"range": spans[1], "text": "coin"})
            self.assertEqual(client.problems(), {})

    def test_a_closed_file_in_utf16(self):
        text = "- {id: 😀, extends: nobody}\r\n"
        self.write("data/wide.yaml", text.encode("utf-16"))
        self.start().problems()
        self.assertEqual(text_at(text, self.client.diagnostics["data/wide.yaml"][0]["range"]), "nobody")

    def test_text_that_json_parsers_dislike(self):
        client = self.start()
        self.put("data/odd.yaml", "# \0\ud800\\u0000\n" + BAD)
        client.change("data/odd.yaml", {"range": {"start": {"line": 0, "character": 2},
                                                  "end": {"line": 0, "character": 4}}, "text": ""})
        self.assertEqual(client.problems(), {"data/odd.yaml": ["unknown-component"]})

    def test_changes_on_disk_without_a_word_from_the_client(self):
        client = self.start()
        client.problems()
        self.write("data/later/imp.yaml", BAD)
        while not client.diagnostics.get("data/later/imp.yaml"):
            client.receive()
        shutil.rmtree(self.folder / "data/later")
        while client.diagnostics["data/later/imp.yaml"]:
            client.receive()
        self.put(HARD, FILES[HARD])
        self.write(HARD, BAD)
        self.write("data/imp.yaml", "{")
        client.notify("workspace/didChangeWatchedFiles", {"changes": [{"uri": client.uri("data/imp.yaml"), "type": 1}]})
        self.assertEqual(client.problems(), {"data/imp.yaml": ["syntax"]})

    def test_the_registry_is_renewed_unseen(self):
        client = self.start()
        for number in range(40):
            self.put("data/long.yaml", f"- {{id: a, doc: {number}{'x' * 50000}, components: {{Helth: {{}}}}}}")
            self.assertEqual(client.problems(), {"data/long.yaml": ["unknown-component"]})

    def test_random_typing(self):
        """Every request is answered at any stage, and the text stays in step."""
        client = self.start()
        dice = random.Random(1)
        pieces = [*"{}[]\"':,-#&*$ \n", "\r\n", "😀", "  ", ": ", "- ", "---\n", "Health", "$remove: ", "extends: ", ""]
        for name in [MONSTERS, ITEMS, TYPES, "kith.yaml"] * 4:
            text = FILES[name]
            self.put(name, text)
            for _ in range(6):
                start = dice.randrange(len(text) + 1)
                end = min(start + dice.choice([0, 0, 1, 9]), len(text))
                if "\r" in text[max(start - 1, 0):end]:
                    continue
                span = {"start": position_of(text, start), "end": position_of(text, end)}
                piece = dice.choice(pieces)
                text = text[:start] + piece + text[end:]
                client.change(name, {"range": span, "text": piece})
                params = {**client.document(name), "position": span["start"], "range": span, "context": {}}
                for method in ("completion", "hover", "references", "documentSymbol", "documentColor", "codeAction"):
                    client.request("textDocument/" + method, params)
            client.problems()
            stepwise = dict(client.diagnostics)
            self.put(name, text)
            client.problems()
            self.assertEqual(client.diagnostics, stepwise)
            client.close(name)
        self.assertEqual(client.problems(), {})


class Guesses(ProjectTest):
    def fixed(self, name, marked):
        """The text after each quick fix that is offered at the |."""
        here = self.typed(name, marked)
        params = {**here, "range": {"start": here["position"], "end": here["position"]}, "context": {}}
        return [edited(self.texts[name], action["edit"]["documentChanges"][0]["edits"])
                for action in self.client.request("textDocument/codeAction", params)]

    def test_a_guess_mends_its_word_and_keeps_the_rest(self):
        client = self.start()
        field = "- struct: S\n  fields:\n    a: %s\n"
        knife = "- id: imp\n  extends: goblin\n  children: {knife: {components: {Loot: {hand: %s}}}}\n"
        for name, frame, wrong, right in (
                (SCHEMA, field, "list<D|rp>", "list<Drop>"),
                (SCHEMA, field, "map<R|eagnt, list<f32>>", "map<Reagent, list<f32>>"),
                (SCHEMA, field, "'optional< f|loat >'", "'optional< f32 >'"),
                (YAML, knife, "../d|ager", "../dagger"),
                (YAML, "- {id: imp, components: {Look: {shown: %s}}}", "t|ru", "true"),
                (JSON, '{"id": "a", "components": {"Look": {"shown": %s}}}', '"f|als"', "false")):
            with self.subTest(wrong):
                self.assertEqual(self.fixed(name, frame % wrong), [frame % right])
                self.put(name, frame % right)
                self.assertEqual(client.problems(), {})
            client.close(name)

    def test_a_guess_at_a_default_leaves_the_id(self):
        client = self.start()
        self.put(SCHEMA, "- component: D\n  fields: {e: {type: entity, default: dager}, m: {type: mode, default: tme}}")
        self.assertEqual(self.fixed(YAML, "- {id: i|mp, extends: goblin, components: {D: {}}}"), [])
        self.assertEqual({found["message"].split("\n")[1] for found in client.diagnostics[YAML]},
                         {"did the default mean 'dagger'?", "did the default mean 'tame'?"})


class Workspaces(ProjectTest):
    def test_a_project_in_a_subfolder(self):
        for name, text in FILES.items():
            self.write("repo/src/game/" + name, text)
        self.write("repo/src/game/data/imp.yaml", BAD)
        self.write("repo/schemas/other.json", '{"type": "object"}')
        client = self.start("repo")
        self.assertEqual(list(client.problems()), ["repo/src/game/data/imp.yaml"])
        folders = [{"uri": client.uri("repo"), "name": "repo"}]
        client.notify("workspace/didChangeWorkspaceFolders", {"event": {"added": [], "removed": folders}})
        self.assertEqual(client.problems(), {})

    def test_a_mod_is_checked_within_its_game(self):
        for root in ("mods/hard", None):
            client = self.start(root)
            self.put(HARD, FILES[HARD])
            self.assertEqual(client.problems(), {})
            self.put(HARD, BAD)
            self.assertEqual(client.problems(), {HARD: ["unknown-component"]})

    def test_a_mod_that_no_manifest_lists(self):
        self.write("game/kith.yaml", "")
        self.write("game/schemas/types.yaml", "- component: Health\n")
        self.write("extra/data/imp.yaml", "")
        client = self.launch("-p", "game", "--mod", "extra")
        client.initialize(None)
        self.put("extra/data/imp.yaml", BAD)
        self.assertEqual(client.problems(), {"extra/data/imp.yaml": ["unknown-component"]})

    def test_files_outside_any_project(self):
        client = self.start()
        for uri in (client.uri("tools/list.yaml"), client.uri("notes.txt"), "untitled:Untitled-1", "file:", "x"):
            document = {"uri": uri, "languageId": "yaml", "version": 1, "text": BAD}
            client.notify("textDocument/didOpen", {"textDocument": document})
            params = {"textDocument": document, "position": {"line": 0, "character": 28}}
            self.assertIsNone(client.request("textDocument/completion", params))
            self.assertEqual(client.request("textDocument/documentColor", params), [])
        self.assertEqual((client.problems(), client.logged), ({}, []))

    def test_spellings_of_a_uri(self):
        client = self.start()
        plain = client.uri(HARD)
        spellings = [plain.replace("hard.yaml", "%68ard%2eyaml"), plain.replace("file://", "FILE://localhost"),
                     plain.replace("file://", "file:"), plain.replace("%C3%A9", "é")]
        if DRIVE:
            spellings.append(plain.replace(f"{DRIVE}%3A", f"{DRIVE.swapcase()}:"))
        for uri in spellings:
            client.notify("textDocument/didOpen", {"textDocument": {"uri": uri, "version": 1, "text": BAD}})
            self.assertEqual(client.problems()[client.name_of(uri)], ["unknown-component"])
            client.notify("textDocument/didClose", {"textDocument": {"uri": uri}})
            client.problems()
