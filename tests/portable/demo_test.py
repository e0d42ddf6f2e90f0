"""The demo in a real browser: demo_test.py PAGE.html [SCREENSHOT.png]"""

import sys
import time
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "inspector"))
from webdriver import Browser  # noqa: E402

F5, F9 = "\ue035", "\ue039"


class DemoTest(unittest.TestCase):
    def until(self, look):
        deadline = time.monotonic() + 60
        while not look():
            self.assertLess(time.monotonic(), deadline, self.browser.texts("#log"))
            time.sleep(0.1)

    def moves(self):
        before = self.browser.screenshot()
        time.sleep(1)
        return self.browser.screenshot() != before

    def test_it_plays_pauses_saves_and_loads(self):
        self.browser = browser = Browser()
        self.addCleanup(browser.close)
        browser.resize(1320, 860)
        browser.open(Path(sys.argv[1]).resolve().as_uri())
        self.until(lambda: browser.run("return document.querySelector('canvas').width") == 1280)
        self.until(self.moves)
        browser.press(" ")
        self.until(lambda: not self.moves())
        browser.press(F5)
        self.until(lambda: browser.texts("#log") == ["Saved siege.save"])
        browser.press(F9, " ")
        self.until(lambda: browser.texts("#log") == ["Loaded siege.save"])
        self.until(self.moves)
        self.assertEqual(browser.faults(), [])
        for path in sys.argv[2:]:
            Path(path).write_bytes(browser.screenshot())


unittest.main(argv=sys.argv[:1])
