"""kith catalog: the file that it writes. ../inspector has the tests in a browser."""

import json
import re

from harness import AWKWARD, Case, main

ODD = "<img&src=x>"


class Catalog(Case):
    def page(self, project):
        self.kith("catalog", "-p", project, "-o", "page.html")
        return (self.folder / "page.html").read_text("utf-8")

    def data(self, project):
        return json.loads(re.search(r'type="application/json">([^<]*)</script>', self.page(project))[1])

    def test_needs_nothing_else_and_keeps_markup_out(self):
        page = self.page(AWKWARD)
        self.assertEqual(re.findall(r"</?script|<img|<!--|unsafe-", page), ["<script", "</script"] * 2)
        self.assertEqual(re.findall(r'https?:[^"]*|(?:href|src)="[^"]*', page),
                         ['href="data:,', "http://www.w3.org/2000/svg"])
        self.assertIn(ODD, self.data(AWKWARD)["strings"])

    def test_a_pack_gives_values_without_origins(self):
        self.kith("pack", "-p", AWKWARD, "-o", "game.pack")
        data = self.data("game.pack")
        self.assertIn("18446744073709551615", data["strings"])
        self.assertEqual(data["origins"], [None])


if __name__ == "__main__":
    main()
