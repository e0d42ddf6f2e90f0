"""kith serve: its routes, who it lets in, and its limits."""

import http.client
import json
import select
import socket
import subprocess
import unittest
from pathlib import Path
from urllib.parse import urlencode

from support import GAME, KITH, PATIENCE, Case, free_port


class Served(Case):
    def serve(self, *ids):
        self.port = free_port()
        _, line = self.start(KITH, "serve", *ids, "-p", self.project, "--port", self.port, "--format", "json")
        first = json.loads(line)
        self.assertEqual(first["url"], f"http://127.0.0.1:{self.port}")
        self.token = first["token"]
        self.world = f"worlds/{self.get('worlds')['worlds'][0]['id']}"

    def send(self, method, path, body=None, **headers):
        headers = {"Authorization": f"Bearer {self.token}", **headers}
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        self.addCleanup(connection.close)
        connection.request(method, path, body, {name: value for name, value in headers.items() if value})
        response = connection.getresponse()
        text = response.read().decode()
        connection.close()
        return response, text

    def call(self, method, path, body, status):
        response, text = self.send(method, f"/api/{path}", body)
        self.assertEqual(response.status, status, text)
        return json.loads(text)

    def get(self, route, status=200, **values):
        return self.call("GET", f"{route}?{urlencode(values)}", None, status)

    def post(self, route, status=200, **values):
        return self.call("POST", route, json.dumps(values), status)

    def found(self, **values):
        return [each["definition"] for each in self.get(f"{self.world}/entities", **values)["entities"]]

    def entity(self, words):
        return f"{self.world}/entities/{self.get(f'{self.world}/entities', q=words)['entities'][0]['entity']}"

    def field(self, entity, component, path):
        shown = self.get(entity)
        part = next(part for part in shown["components"] + shown["relations"] if part["name"] == component)
        return next(field for field in part["fields"] if field["path"] == path)

    def keep(self, **values):
        edit = self.post("edits", **values)
        revision = self.get("worlds")["revision"]
        self.post(f"edits/{edit['id']}/write")
        self.until(lambda: self.get("worlds")["revision"] > revision)
        return edit


class Guards(Served):
    def test_only_the_token_from_its_own_address_gets_in(self):
        self.serve()
        own = f"127.0.0.1:{self.port}"
        for status, headers in [
            (200, {}), (200, {"Origin": f"http://{own}"}), (200, {"Host": f"localhost:{self.port}"}),
            (401, {"Authorization": None}), (401, {"Authorization": "Bearer "}), (401, {"Authorization": self.token}),
            (401, {"Authorization": f"Bearer {self.token[:-1]}x"}), (401, {"Authorization": f"Bearer {self.token}0"}),
            (403, {"Host": "game.invalid"}), (403, {"Host": f"{own}.invalid"}), (403, {"Host": "127.0.0.1"}),
            (403, {"Origin": "null"}), (403, {"Origin": f"http://{own}0"}), (403, {"Origin": f"https://{own}"}),
        ]:
            self.assertEqual(self.send("GET", "/api/worlds", **headers)[0].status, status, headers)
        self.assertEqual(self.send("GET", f"/api/worlds?token={self.token}", Authorization=None)[0].status, 401)
        self.assertEqual(self.send("GET", "/", Host="game.invalid")[0].status, 403)
        self.assertEqual(self.send("GET", "/data/monsters.yaml")[0].status, 404)

        response, page = self.send("GET", "/", Authorization=None)
        policy = response.getheader("Content-Security-Policy")
        self.assertRegex(policy, r"^default-src 'none'; script-src 'sha256-[^ ]*';")
        self.assertNotIn("unsafe", policy)
        self.assertNotIn(self.token, page)

        first = self.token
        self.serve()
        self.assertNotEqual(self.token, first)

    @unittest.skipUnless(Path("/proc/net/tcp").exists(), "not Linux")
    def test_it_listens_on_loopback_alone(self):
        self.serve()
        rows = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
        listening = [row[1] for row in rows if row[1].endswith(f":{self.port:04X}") and row[3] == "0A"]
        self.assertEqual(listening, [f"0100007F:{self.port:04X}"])

    def test_limits(self):
        self.serve()
        self.assertEqual(self.send("POST", "/api/edits", **{"Content-Length": str(1 << 30)})[0].status, 413)
        self.assertIn("64", self.call("POST", "edits", '{"a": ' + "[" * 999 + "]" * 999 + "}", 400)["error"])
        for body in ["[]", "{", '{"value": 1, "value": 2}', json.dumps({str(key): 1 for key in range(17)})]:
            self.call("POST", "edits", body, 400)
        self.get("worlds", 400, **{f"a{key}": 1 for key in range(17)})
        self.get(f"{self.world}/entities", 400, limit=501)
        self.get(f"{self.world}/entities", 400, q="a " * 17)
        self.get("worlds/99999", 404)
        self.assertEqual(self.send("GET", "/api/worlds", Padding="x" * 33000)[0].status, 431)
        self.call("DELETE", "worlds", None, 405)

    def test_clients_that_stall_hold_nobody_up(self):
        self.serve()
        head = f"Host: 127.0.0.1:{self.port}\r\nAuthorization: Bearer {self.token}\r\n"
        for sent in ["", "GET /api/wor", f"POST /api/edits HTTP/1.1\r\n{head}Content-Length: 99\r\n\r\n{{",
                     f"GET / HTTP/1.1\r\n{head}\r\n" * 150]:  # the last never reads its answers
            client = socket.create_connection(("127.0.0.1", self.port))
            self.addCleanup(client.close)
            client.sendall(sent.encode())
        for _ in range(20):
            self.assertEqual(len(self.get("worlds")["worlds"]), 1)

    def test_long_work_holds_up_neither_others_nor_the_end(self):
        crowd = [{"id": f"goblin{index}", "extends": "goblin"} for index in range(4000)]
        (self.project / "data" / "crowd.json").write_text(json.dumps(crowd))
        self.port = free_port()
        game, link = self.start(GAME, self.project, self.port)
        self.token = link.split("=")[1]
        slow = http.client.HTTPConnection("127.0.0.1", self.port)
        self.addCleanup(slow.close)
        slow.request("GET", "/api/catalog", headers={"Authorization": f"Bearer {self.token}"})
        for _ in range(2):
            self.get("worlds")
        self.assertEqual(select.select([slow.sock], [], [], 0)[0], [])
        self.stop(game)

    def test_a_mod_from_elsewhere_is_not_written(self):
        mod = self.folder / "mod" / "data" / "troll.yaml"
        mod.parent.mkdir(parents=True)
        mod.write_text("{id: troll, extends: monster}\n")
        (self.project / "kith.yaml").write_text("mods: [../mod]\n")
        self.serve()
        refusal = self.post("edits", 403, definition="troll", field="Health.max", value="7")
        self.assertIn("not one of the project's own data files", refusal["error"])
        self.post("edits", 409, definition="orc", field="Look.shy", value="true", at_origin=True)

    def test_links_that_lead_out_are_not_written(self):
        elsewhere = self.folder / "elsewhere"
        for name in ("troll.yaml", "cave/bat.yaml", "mod/data/rat.yaml"):
            (elsewhere / name).parent.mkdir(parents=True, exist_ok=True)
            (elsewhere / name).write_text(f"{{id: {Path(name).stem}, extends: monster}}\n")
        data = (self.project / "data").rename(self.folder / "data")
        (self.project / "data").symlink_to(data)
        (data / "troll.yaml").symlink_to(elsewhere / "troll.yaml")
        (data / "cave").symlink_to(elsewhere / "cave")
        (self.project / "mod").symlink_to(elsewhere / "mod")
        (self.project / "kith.yaml").write_text("mods: [mod]\n")
        self.serve()
        for name in ("troll", "bat", "rat"):
            self.post("edits", 403, definition=name, field="Health.max", value="7")
        edit = self.keep(definition="orc", field="Health.max", value="7")  # the data folder itself may be a link
        self.monsters.symlink_to(self.monsters.rename(elsewhere / "monsters.yaml"))
        self.post(f"edits/{edit['id']}/undo", 403)
        self.assertEqual(self.changed_lines(), ["Health: {max: 7}"])

    def test_a_connection_too_many_is_closed(self):
        self.serve()
        for _ in range(33):
            client = socket.create_connection(("127.0.0.1", self.port), timeout=5)  # half the idle time
            self.addCleanup(client.close)
        self.assertEqual(client.recv(1), b"")

    def test_wrong_starts(self):
        self.serve()
        for words, message in [(["gobin"], "goblin"), (["monster"], "abstract"), (["--port", "x"], "no port"),
                               (["--port", str(self.port)], "in use")]:
            done = subprocess.run([KITH, "serve", "-p", self.project, *words], capture_output=True, text=True,
                                  timeout=PATIENCE)
            self.assertEqual((done.returncode, done.stdout), (2, ""))
            self.assertIn(message, done.stderr)


class Routes(Served):
    def test_searching_and_paging(self):
        self.serve("goblin", "orc", "coin", "coin")
        goblin = self.get(self.entity("goblin"))
        self.assertEqual(self.found(), ["goblin", "orc", "coin", "coin"])
        self.assertEqual(self.found(parent=goblin["entity"]), ["goblin/dagger"])
        for words, expected in [("monster", ["goblin", "orc"]), ("Health !Look", ["orc"]), ("OR", ["orc"]),
                                ("Burning | orc", ["goblin/dagger", "orc"]), (goblin["uid"], ["goblin"]),
                                ("Wields", ["goblin"]), ("nothing", []), ("health !look", ["orc"])]:
            self.assertEqual(self.found(q=words), expected, words)
        page = self.get(f"{self.world}/entities", limit=1, count="true")
        self.assertEqual(page["count"], 4)
        self.assertEqual(self.found(limit=2, **{"from": page["next"]}), ["orc", "coin"])
        self.assertEqual(self.get("names", of="definition", q="O")["names"], ["coin", "goblin", "orc"])
        self.assertEqual(self.get("names", of="Element")["names"], ["fire", "ice"])
        census = self.get(f"{self.world}/census")
        self.assertEqual(census["definitions"][0], {"definition": "coin", "entities": 2, "bytes": 0})
        self.assertIn({"definition": "goblin/dagger", "entities": 1, "bytes": 4}, census["definitions"])
        self.assertIn({"components": ["Health", "March"], "entities": 1, "bytes": 16}, census["archetypes"])

    def test_each_kind_of_value_is_set_kept_and_undone(self):
        self.serve("goblin")
        goblin = self.entity("goblin")
        for component, path, value, typed in [
            ("Health", "max", 33, "33"), ("March", "speed", 0.1, "0.1"), ("Look", "tint", "#10203040", "#10203040"),
            ("Look", "at", [3, -4.5], "[3, -4.5]"), ("Look", "side", "player", "player"), ("Look", "shy", True, "true"),
            ("Look", "title", "a: \"b\"", "a: \"b\""), ("Look", "serial", 2 ** 64 - 1, str(2 ** 64 - 1)),
            ("Bag", "drop", "gem", "gem"), ("Bag", "gold", [7, 9], "[7, 9]"), ("Bag", "luck", 2, "2"),
            ("Bag", "weak_to", None, "null"), ("Bag", "resist.ice", 3, "3"), ("Bag", "slots[0].size", 5, "5"),
            ("Bag", "use.amount", 8, "8"),
        ]:
            with self.subTest(path):
                def seen():
                    field = self.field(goblin, component, path)
                    return field["value"], field["origin"]
                before = seen()
                self.assertEqual(before[1], "data")
                self.post(f"{goblin}/set", component=component, path=path, value=value)
                self.assertEqual(seen(), (value, "play"))
                self.post(f"{goblin}/reset", component=component, path=path)
                self.assertEqual(seen(), before)
                self.post(f"{goblin}/set", component=component, path=path, value=value)
                data = self.field(goblin, component, path)["data"]
                edit = self.keep(definition=data["definition"], field=data["field"], value=typed)
                self.assertEqual(seen(), (value, "data"))
                self.assertEqual(len(self.changed_lines()), 1)
                self.post(f"edits/{edit['id']}/undo")
                self.until(seen, before)
                self.assertEqual(self.monsters.read_text(), self.original)

    def test_values_that_do_not_fit_change_nothing(self):
        self.serve("goblin")
        goblin = self.entity("goblin")
        before = self.get(goblin)
        for status, component, path, value in [
            (400, "Health", "max", 501), (400, "Health", "max", 1.5), (400, "Health", "max", [1]),
            (400, "Look", "at", [1]), (400, "Look", "tint", "#gg000000"), (400, "Look", "aim", "12"),
            (400, "Bag", "gold", [9, 7]), (400, "Bag", "use", "Stun"), (409, "Look", "side", "up"),
            (409, "Health", "max", None), (409, "Burning", "heat", 1), (404, "Health", "most", 1), (404, "Hp", "a", 1),
        ]:
            self.post(f"{goblin}/set", status, component=component, path=path, value=value)
        self.assertIn("500", self.post("edits", 409, definition="orc", field="Health.max", value="501")["error"])
        self.assertEqual(self.get(goblin), before)

    def test_origins_in_ancestors_modes_and_relations(self):
        self.serve("goblin")
        goblin = self.entity("goblin")
        self.assertEqual(self.field(goblin, "March", "speed")["data"], {
            "definition": "goblin", "field": "March.speed", "value": 2, "text": "2", "set_by": "monster",
            "file": "data/monsters.yaml", "line": 10})
        self.assertEqual(self.field(goblin, "Wields", "grip")["data"]["field"], "Wields(dagger).grip")
        self.assertEqual(self.field(goblin, "March", "steps")["origin"], "state")
        edit = self.keep(definition="goblin", field="March.speed", value="3", at_origin=True)
        self.assertEqual((edit["written_in"], edit["followers"]), ("monster", 2))
        self.assertEqual(self.get("report")["changed"], ["goblin", "monster", "orc"])
        self.post(f"{goblin}/enter", mode="angry")
        data = self.field(goblin, "March", "speed")["data"]
        self.assertEqual((data["mode"], data["constant"], data["line"]), ("angry", "brisk", 29))

    def test_a_pair_is_set_reset_kept_and_removed(self):
        self.serve("goblin")
        goblin = self.entity("goblin")
        pair = {"component": "Wields", "target": self.get(goblin)["relations"][0]["target"]["entity"]}

        def seen():
            field = self.field(goblin, "Wields", "grip")
            return field["value"], field["origin"]
        self.post(f"{goblin}/set", **pair, path="grip", value=4)
        self.assertEqual(seen(), (4, "play"))
        self.post(f"{goblin}/reset", **pair, path="grip")
        self.assertEqual(seen(), (1, "data"))
        self.post(f"{goblin}/set", **pair, path="grip", value=5)
        self.keep(definition="goblin", field="Wields(dagger).grip", value="5")
        self.assertEqual(seen(), (5, "data"))
        for wrong in ({"component": "Health"}, {"target": self.get(goblin)["entity"]}, {"target": "77"}):
            self.post(f"{goblin}/set", 404, **{**pair, **wrong}, path="grip", value=4)
        self.post(f"{goblin}/remove", **pair)
        self.assertEqual(self.get(goblin)["relations"], [])
        self.post(f"{goblin}/reset", 404, **pair, path="grip")

    def test_an_element_of_an_inherited_list_is_kept(self):
        (self.project / "schemas" / "more.yaml").write_text("{component: Book, fields: {spells: list<Effect>}}\n")
        books = self.project / "data" / "books.yaml"
        books.write_text("- {id: book, components: {Book: {spells: [{Heal: {amount: 1}}, Stun]}}}\n"
                         "- {id: copy, extends: book}\n"
                         "- {id: tome, extends: book, components: {Book: {spells: {$add: [{Heal: {amount: 2}}]}}}}\n")
        self.serve("book", "copy", "tome")
        self.keep(definition="copy", field="Book.spells.0.Heal.amount", value="8")
        self.keep(definition="tome", field="Book.spells.2.Heal.amount", value="9", at_origin=True)
        for words, expected in [("book !copy !tome", [1]), ("copy", [8]), ("tome", [1, 9])]:
            fields = self.get(self.entity(words))["components"][0]["fields"]
            self.assertEqual([each["value"] for each in fields if each["path"].endswith("amount")], expected)
            self.assertIn("Stun", next(each["text"] for each in fields if each["path"] == "spells[1]"))

    def test_what_is_kept_is_what_was_tuned(self):
        (self.project / "schemas" / "more.yaml").write_text(
            "{component: Gun, fields: {art: map<map<f32>>, slots: {type: list<Slot>, key: name},\n"
            "  shot: {type: definition, default: coin}}}\n")
        (self.project / "data" / "guns.yaml").write_text(
            "- {id: gun, components: {Gun: {art: {sword.png: {w: 1}}, slots: [{name: a, size: 1}, {name: b}]}}}\n"
            "- {id: copy, extends: gun}\n")
        self.serve("copy")
        copy = self.entity("copy")
        for path, value, at_origin in [("art[sword.png].w", 2, False), ("slots[0].name", "c", True),
                                       ("slots[1].name", "7", False)]:
            self.post(f"{copy}/set", component="Gun", path=path, value=value)
            field = self.field(copy, "Gun", path)["data"]["field"]
            self.keep(definition="copy", field=field, value=str(value), at_origin=at_origin)
        spawned = self.get(copy)["components"][0]["fields"]
        self.assertEqual({each["path"]: each["data"]["value"] for each in spawned}, {
            "art[sword.png].w": 2, "slots[0].name": "c", "slots[0].size": 1, "slots[1].name": "7", "slots[1].size": 0,
            "shot": "coin"})
        self.assertEqual({each["origin"] for each in spawned}, {"data"})
        self.assertIn("default", self.post("edits", 409, definition="copy", field="Gun.shot", value="null")["error"])

    def test_a_mistyped_name_gets_a_hint(self):
        self.serve("orc")
        self.assertIn("mean 'goblin'", self.post(f"{self.world}/entities", 404, definition="gobin")["error"])
        self.assertIn("mean 'Burning'", self.post(f"{self.entity('orc')}/add", 404, component="Burnin")["error"])

    def test_a_patch_is_kept_in_the_patch(self):
        patch = self.project / "data" / "patch.yaml"
        patch.write_text("{patch: orc, components: {Health: {max: 50}}}\n")
        self.serve("orc")
        self.assertTrue(self.field(self.entity("orc"), "Health", "max")["data"]["patch"])
        self.assertIn("patch", self.post("edits", 409, definition="orc", field="Health.max", value="7")["error"])
        self.keep(definition="orc", field="Health.max", value="7", at_origin=True)
        self.assertEqual(patch.read_text(), "{patch: orc, components: {Health: {max: 7}}}\n")

    def test_nobody_elses_edit_is_lost(self):
        self.serve("orc")
        stale = self.post("edits", definition="orc", field="March.speed", value="9")
        edit = self.keep(definition="orc", field="Health.max", value="41")
        self.post(f"edits/{stale['id']}/write", 409)
        broken = self.monsters.read_text() + "- id: [\n"
        self.monsters.write_text(broken)
        self.post(f"edits/{edit['id']}/undo", 409)
        self.until(lambda: self.get("worlds")["errors"])
        self.assertFalse(self.get("report")["ok"])
        self.assertIn("errors", self.post("edits", 409, definition="orc", field="Health.max", value="42")["error"])
        self.assertEqual(self.field(self.entity("orc"), "Health", "max")["value"], 41)
        self.assertEqual(self.monsters.read_text(), broken)


if __name__ == "__main__":
    unittest.main()
