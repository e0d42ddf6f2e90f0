"""The page in a real browser: as the catalogue, and on a running game."""

import json
import re
import shutil
import signal
import subprocess
import sys
import unittest

from support import GAME, KITH, ROOT, Case, free_port
from webdriver import BROWSER, DOWN, DRIVER, END, ENTER, ESCAPE, RIGHT, SELECT_ALL, TAB, Browser, Refused

ODD = "<img&src=x>"
MARKUP = '</script><script>document.title = "broken"</script><!-- <b>bold</b>'
CHOSEN = "#list [aria-selected=true]"

# What the test project gains for browsing.
MORE_TYPES = "- {component: Prices, fields: {list: map<i32>, tax: f32}}\n"
MORE_DATA = [
    *({"id": f"rock_{index:03}", "extends": "rock"} for index in range(400)),
    {"id": "rock", "abstract": True},
    {"id": "zebra_rock", "extends": "rock_399", "components": {"Bag": {"drop": "rock_007"}}},
    {"id": "shop", "doc": "Long. " * 2000,
     "components": {"Prices": {"list": {f"ware{index}": index for index in range(150)}, "tax": 0.25}}},
    {"id": "left", "components": {"Look": {"at": [-10, 0], "title": "dark elf", "serial": 2 ** 64 - 1}}},
    {"id": "near", "components": {"Look": {"at": [-2.5, 0], "title": "elf dark", "serial": 2 ** 64 - 2}}},
    {"id": ODD, "doc": MARKUP, "components": {"Look": {"at": [0.25, 0], "title": "</script><img src=x>", "serial": 9}}},
    {"patch": "orc", "components": {"Health": {"max": {"$add": 1}}}},
]

browser = None


def setUpModule():
    global browser
    browser = Browser()
    unittest.addModuleCleanup(browser.close)


class Page(Case):
    def setUp(self):
        super().setUp()
        self.port = free_port()
        browser.resize(1200, 800)

    def tearDown(self):
        self.assertEqual(browser.texts("img, b"), [])
        browser.open("about:blank")
        self.assertEqual(browser.faults(), [])

    def play(self, token=""):
        self.game, link = self.start(GAME, self.project, self.port, token=token)
        return link

    def act(self, selector, text, action, /, **values):
        """Tries again if the page has replaced the element meanwhile."""
        def done():
            try:
                element = browser.find(selector, text)
                return element and not browser.act_on(element, action, **values)
            except Refused as refusal:
                if "stale" not in str(refusal):
                    raise
        self.until(done, message=f"there is no {selector} {text or ''}")

    def click(self, selector, text=None):
        self.act(selector, text, "click")

    def type(self, selector, keys):
        self.act(selector, None, "value", text=SELECT_ALL + keys)

    def shows(self, selector, expected):
        self.until(lambda: browser.texts(selector), expected)

    def says(self, selector, pattern):
        try:
            self.until(lambda: re.search(pattern, "\n".join(browser.texts(selector))))
        except AssertionError:
            self.fail(f"{pattern} is not in {browser.texts(selector)}")


class Definitions:
    """What must be right with and without a game. `browse` opens the view."""

    def browse_more(self):
        (self.project / "schemas" / "more.yaml").write_text(MORE_TYPES)
        (self.project / "data" / "more.json").write_text(json.dumps(MORE_DATA))
        self.browse()

    def visit(self, name):
        self.type("#search", name + ENTER)
        self.says("main h2", f"^{re.escape(name)}")

    def test_children_in_the_sample_and_the_address(self):
        for folder in ("data", "schemas"):
            shutil.rmtree(self.project / folder)
            shutil.copytree(ROOT / folder, self.project / folder)
        self.browse()
        self.type("#filter input", "Weapon")
        self.assertEqual(browser.texts("#chips button"), [])  # typing alone adds no filter
        browser.press(ENTER)
        self.shows("#chips button", ["Weapon ×"])
        armed = browser.texts("#list a")
        self.assertIn("arrow_tower/turret", armed)
        self.click("main a", "Weapon")
        self.shows(".row [role=gridcell]:first-child", armed)
        self.type("#search", "tower/tur")
        self.click(".heads button", "range")
        self.click(".heads button", "range")
        self.click("#as-tree")

        def state():
            return [browser.texts(each) for each in ("#chips", "#list a", "[aria-sort=descending]", ".row a")]
        before = state()
        self.assertEqual((before[2], before[3][0]), (["range"], "arrow_tower/turret"))
        self.assertEqual(before[1][:3], ["tower", "/turret", "arrow_tower"])
        browser.command("/refresh")
        self.until(state, before)
        self.click(".row a", "cannon_tower/turret")
        self.says("main h2", "^cannon_tower/turret")
        browser.command("/back")
        self.until(state, before)

    def test_searching_and_the_long_list(self):
        self.browse_more()
        for words, expected in [("ware149", ["shop"]), ('"dark elf"', ["left"]), ("dark elf", ["left", "near"]),
                                ("CÖIN", ["coin", "goblin"])]:
            self.type("#search", words)
            self.shows("#list a", expected)
        browser.press(DOWN, ENTER)
        self.says("main h2", "^goblin")
        self.type("#search", "coin" + ENTER)  # goblin is chosen, and among the results
        self.says("main h2", "^coin")

        self.visit("zebra_rock")
        self.type("#search", "\ue003")
        for view, target in (("#as-list", "rock_007"), ("#as-tree", "rock_399")):
            self.click(view)
            self.click("main a", target)
            self.shows(CHOSEN + " a", [target])
            row, frame = browser.box(CHOSEN), browser.box("#list")
            self.assertTrue(frame["top"] <= row["top"] and row["bottom"] <= frame["bottom"] + 1)
            browser.command("/back")

        self.click("#as-list")
        self.click("#abstract")
        browser.press(TAB)
        self.assertEqual(browser.run("return document.activeElement.id"), "list")
        browser.press(END, ENTER)
        self.says("main h2", "^iceElement record")
        browser.press(TAB)
        self.assertTrue(browser.run("return !!document.activeElement.closest('main')"))

    def test_comparing_and_phones(self):
        self.browse_more()
        self.click("main a", "Prices")
        self.shows(".heads button", ["Id", "list", "tax"])
        browser.command("/back")
        self.click("main a", "Look")
        self.click(".heads button", "at")
        self.shows(".row [role=gridcell]:first-child", ["left", "near", ODD, "goblin"])
        self.click(".heads button", "serial")
        self.shows(".row [role=gridcell]:first-child", ["goblin", ODD, "near", "left"])  # 1 apart in 2^64

        browser.resize(360, 640)
        self.assertGreater(browser.box(".table")["width"], 2.5 * browser.box(".heads > div")["width"])
        self.assertEqual(browser.run("return document.documentElement.scrollWidth"), 360)
        self.click("main a", "‹ Definitions")
        self.assertGreater(browser.box("#list")["height"], 300)
        for width in (640, 740):
            browser.resize(width, 320)
            self.assertGreater(browser.box("#list")["height"], 4 * 28)

    def test_what_a_definition_shows(self):
        self.browse_more()
        self.says("main", r"brisk4.5data/monsters.yaml:1")
        self.says("main .columns", r"Burning 1 · sparse")
        self.visit("shop")
        self.assertLess(browser.box("main .doc")["height"], 120)
        self.click("main .doc button")
        self.assertGreater(browser.box("main .doc")["height"], 1000)

        self.visit("orc")
        told = subprocess.run([KITH, "explain", "orc", "-p", "."], cwd=self.project, capture_output=True, text=True)
        origins = re.findall(r"^\w+  (added by \w+) \((?:\./)?(.*)\)$", told.stdout, re.M)
        self.assertEqual(len(origins), 2)
        self.shows(".heading .origin", [" · ".join(origin) for origin in origins])
        self.click("summary:not(.heading) > :first-child", "max")
        self.shows("details[open] .value", ["41", "40", "20", "10"])
        self.says("details[open] .origin", r"^a patch of orc \(operator\) · data/more.json:1\norc · .*:34\n"
                                           r"monster · .*:9\ndefault · schemas/types.yaml:3$")

        self.visit("goblin")
        self.says("main .line", "current20starts from another field · schemas/types.yaml:4")
        self.says("main .line", r"gold\[2, 5\](?s:.*)lucknull")
        self.says(".mode", r"Mode angry.*speed4.5goblin, with brisk = 4.5 · data/monsters.yaml:29")
        self.click("main a", "resist.ice")
        self.says("main h2", "^iceElement record")
        self.shows("dd a", ["goblin"])
        self.visit(ODD)
        self.shows("main .doc", [MARKUP])


class Catalogue(Definitions, Page):
    def browse(self):
        page = self.folder / "page.html"
        subprocess.run([KITH, "catalog", "-p", self.project, "-o", page], check=True, capture_output=True)
        browser.open(page.as_uri())


@unittest.skipUnless(GAME, "the inspector is not built")
class DefinitionsOfAGame(Definitions, Page):
    def browse(self):
        browser.open(self.play())
        self.click("#tabs a", "Definitions")
        self.says("main h2", "definitions")


@unittest.skipUnless(GAME, "the inspector is not built")
class Game(Page):
    def open_goblin(self, token=""):
        browser.open(self.play(token))
        self.click("#entity-list a", "goblin")

    def edit(self, path):
        self.click(f'[title="Edit {path}"]')

    def has(self, path, pattern):
        self.says(f'.line:has([title="Edit {path}"])', f"^{re.escape(path)}{pattern}")

    def test_tuning_and_keeping(self):
        self.open_goblin()
        self.assertNotIn("token", browser.run("return location.href"))
        self.has("speed", "2∿monster · data/monsters.yaml:10")
        self.edit("speed")
        browser.drag(browser.find(".editor [type=range]"), 0, 300)
        self.has("speed", "20∿changed in play · the data has 2")
        self.click("button", "Back to the data")
        self.has("speed", "2∿monster")

        self.edit("max")
        browser.press(RIGHT, RIGHT, RIGHT)
        self.has("max", "23∿changed in play")
        self.click("button", "Keep in monster…")
        self.shows("pre .good", ["+    Health: {max: 23}  # enough for one hit"])
        self.says(".editor", "1 other definition will follow")
        self.assertEqual(self.changed_lines(), [])
        browser.press(ENTER)
        self.has("max", "23∿monster · data/monsters.yaml:9")
        self.assertEqual(self.changed_lines(), ["Health: {max: 23}  # enough for one hit"])
        self.click("#notice button", "Undo")
        self.has("max", "20∿monster")

        self.click("button", "angry")
        self.has("speed", "4.5∿goblin · mode angry · brisk")
        self.edit("speed")
        self.type(".editor [type=number]", "99" + ENTER)
        self.says(".editor .bad", "outside the bounds")
        self.type(".editor [type=number]", "6" + ENTER)
        self.click("button", "Keep in goblin, mode angry…")
        self.click("button", "Write")
        self.until(self.changed_lines, ["angry: {components: {March: {speed: 6}}}"])

    def test_controls_and_actions(self):
        self.open_goblin()
        self.has("title", '"<b>Grub</b>"')
        for path, keys, expected in [
            ("side", "p", '"player"'), ("shy", " ", "true"), ("tint", TAB + "\ue012", '"#00ff00fe"'),
            ("at", END, r"\[6, 2\]"), ("drop", "\ue003" * 4 + "gem" + ENTER, '"gem"'),
            ("grip", RIGHT, "2"), ("serial", TAB + "18446744073709551615" + ENTER, "18446744073709551615"),
        ]:
            self.edit(path)
            browser.press(END * (path == "drop"), keys)
            self.has(path, f"{expected}∿?changed in play")
            browser.press(ESCAPE)
            self.shows(".editor", [])
        self.click('[aria-label="Plot steps"]')
        self.until(lambda: len(set(browser.texts(".plot span"))), 2)

        self.type('[aria-label="Component to add"]', "Burning" + ENTER)
        self.says("[aria-label=Burning]", "added in play")
        self.click('[aria-label="Remove Burning"]')
        self.shows("[aria-label=Burning]", [])
        self.click("[aria-label=Wields] a", "dagger")
        self.shows("#entity-list [aria-selected=true] a", ["dagger"])
        self.click("button", "Next ›")
        self.says("#entity-list", "^coin#101")
        self.type("#spawn input", "gem" + ENTER)
        self.says("main h2", "^gem")
        self.type("#entity-search", "gem")
        self.shows("#entity-list a", ["gem"])
        self.click("button", "Despawn")
        self.shows("#pages", ["No entities."])
        self.type("#entity-search", "dagger" + ENTER)  # while the list is still empty
        self.says("main h2", "^dagger")

    def test_the_world(self):
        browser.open(self.play())
        self.click("#tabs a", "World")
        self.says("main h2", "^153 entities")
        self.says("main tr", "coin150")
        self.says("main p", "Dizzy would gain from storage: sparse")
        self.type(".query", "Health !Look" + ENTER)
        self.says("main", "1 entity matchesorc")
        self.monsters.write_text(self.original.replace("max: 40", "mox: 40"))
        self.says("#alert", "1 error")
        self.says("main .bad", "data/monsters.yaml:34: error: .*mox")
        self.click(".links a", "orc")
        self.edit("max")
        self.says(".editor", "can be kept once the files have no errors")
        self.click("#tabs a", "World")
        self.monsters.write_text(self.original.replace("max: 40", "max: 41"))
        self.says("main p", "1 definition changed · 1 entity patched")

    def test_stalls_stops_and_restarts(self):
        self.open_goblin("t" * 32)
        self.game.send_signal(signal.SIGSTOP)
        try:
            self.says("#alert", "stalled")
        finally:
            self.game.send_signal(signal.SIGCONT)
        self.shows("#status", ["live"])
        self.stop(self.game)
        self.says("#alert", "stopped")
        self.play("t" * 32)
        self.says("#notice", "restarted")
        self.click("#tabs a", "World")
        self.stop(self.game)
        link = self.play()
        self.says("#alert", "another token")
        browser.open(link)
        self.shows("#status", ["live"])
        self.says("main h2", "^153 entities")


if __name__ == "__main__":
    if not (BROWSER and DRIVER):
        print("Skipped: Chromium or chromedriver is not installed. .ci/run installs both.")
        sys.exit(77)
    unittest.main()
