"""kith catalog: the page, used in a real browser where there is one."""

import html
import json
import os
import re
import shutil
import unittest

from harness import AWKWARD, HERE, Case, main

BROWSER = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update", "--dump-dom",
         *(["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else [])]
ODD = "<img&src=x>"


class Catalog(Case):
    def page(self, project):
        self.kith("catalog", "-p", project, "-o", "page.html")
        return (self.folder / "page.html").read_text("utf-8")

    def data(self, project):
        return json.loads(re.search(r'type="application/json">([^<]*)</script>', self.page(project))[1])

    def test_needs_nothing_else_and_keeps_markup_out(self):
        page = self.page(AWKWARD)
        self.assertEqual(re.findall(r"</?script|<img|<link|<!--|https?:", page), ["<script", "</script"] * 2)
        self.assertIn(ODD, self.data(AWKWARD)["strings"])

    def test_a_pack_gives_values_without_origins(self):
        self.kith("pack", "-p", AWKWARD, "-o", "game.pack")
        data = self.data("game.pack")
        self.assertIn("18446744073709551615", data["strings"])
        self.assertEqual(data["origins"], [None])

    @unittest.skipUnless(BROWSER, "no Chromium")
    def test_in_a_browser(self):
        self.write("data/patch.yaml", "{patch: chest, components: {Health: {max: {$add: 1}}}}")
        self.write("kith.yaml", json.dumps({"schemas": [str(AWKWARD / "schemas")],
                                            "data": [str(AWKWARD / "data"), "data"]}))
        driver = (HERE / "catalog_driver.js").read_text()
        driven = self.write("driven.html", self.page(".").replace("</body>", f"<script>{driver}</script>"))
        dump = self.command(BROWSER, *FLAGS, f"--user-data-dir={self.folder / 'profile'}", driven.as_uri())
        seen = json.loads(html.unescape(re.search(r'<pre id="seen">([^<]*)</pre>', dump)[1]))

        self.assertEqual(seen["all"], [ODD, "__proto__", "base", "chest", "coin", "twin"])
        self.assertEqual(seen["searched"], ["coin", "chest"])  # by id, then by a value
        self.assertEqual(seen["filtered"], [ODD, "chest", "twin"])
        self.assertEqual(seen["tree"], ["base", ODD, "chest", "twin"])
        self.assertEqual(seen["folded"], ["base"])
        self.assertEqual([value for value, _ in seen["history"]], ["41", "40", "20", "10"])
        origins = [r"^patch of chest \(operator\) · data/patch.yaml:1$",
                   r"^here \(operator\) · .*things.yaml:12$", r"^base · .*things.yaml:7$",
                   r"^default · .*kinds.yaml:21$"]
        for (_, origin), expected in zip(seen["history"], origins):
            self.assertRegex(origin, expected)
        self.assertEqual(seen["referrers"], ["chest"])
        self.assertEqual(seen["ascending"], [ODD, "twin", "chest"])  # the last two differ by 1 in 2^64
        self.assertEqual(seen["descending"], ["chest", "twin", ODD])
        self.assertEqual(seen["doc"], '</script><script>document.title = "broken"</script><!-- <b>bold</b>')
        self.assertEqual(seen["injected"], 0)


if __name__ == "__main__":
    main()
