"""As much of WebDriver as the tests need: real clicks and keys in one headless Chromium."""

import base64
import http.client
import json
import os
import re
import shutil
import subprocess
import tempfile

BROWSER = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
DRIVER = shutil.which("chromedriver")
FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage",
         *(["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else [])]
TAB, ENTER, ESCAPE, END, RIGHT, DOWN = "\ue004", "\ue007", "\ue00c", "\ue010", "\ue014", "\ue015"
SELECT_ALL = "\ue009a\ue000"


class Refused(Exception):
    pass


class Browser:
    def __init__(self):
        self.profile = tempfile.TemporaryDirectory(prefix="kith-browser-", ignore_cleanup_errors=True)
        self.driver = subprocess.Popen([DRIVER, "--port=0"], stdout=subprocess.PIPE, text=True)
        port = next(filter(None, map(re.compile(r"successfully on port (\d+)").search, self.driver.stdout)))[1]
        self.connection = http.client.HTTPConnection("127.0.0.1", int(port), timeout=120)
        self.session = ""
        options = {"binary": BROWSER, "args": [*FLAGS, f"--user-data-dir={self.profile.name}"]}
        wanted = {"goog:chromeOptions": options, "goog:loggingPrefs": {"browser": "SEVERE"}}
        self.session = "/" + self.command("", capabilities={"alwaysMatch": wanted})["sessionId"]

    def close(self):
        self.command("", "DELETE")
        self.connection.close()
        self.driver.terminate()
        self.driver.communicate()
        self.profile.cleanup()

    def command(self, path, method="POST", **values):
        body = json.dumps(values) if method == "POST" else None
        self.connection.request(method, f"/session{self.session}{path}", body)
        response = self.connection.getresponse()
        value = json.load(response)["value"]
        if response.status != 200:
            raise Refused(value["message"])
        return value

    def run(self, script, *arguments):
        return self.command("/execute/sync", script=script, args=arguments)

    def open(self, address):
        self.command("/url", url=address)

    def resize(self, width, height):
        self.command("/goog/cdp/execute", cmd="Emulation.setDeviceMetricsOverride",
                     params={"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False})

    def darken(self, dark):
        self.command("/goog/cdp/execute", cmd="Emulation.setEmulatedMedia",
                     params={"features": [{"name": "prefers-color-scheme", "value": "dark" if dark else "light"}]})

    def screenshot(self):
        return base64.b64decode(self.command("/screenshot", "GET"))

    def texts(self, selector):
        """Of the elements that are on show."""
        return self.run("return [...document.querySelectorAll(arguments[0])].filter((each) => each.checkVisibility())"
                        ".map((each) => each.textContent)", selector)

    def find(self, selector, text=None):
        return self.run("return [...document.querySelectorAll(arguments[0])].find((each) => each.checkVisibility()"
                        " && (arguments[1] === null || each.textContent === arguments[1]))", selector, text)

    def box(self, selector):
        return self.run("return document.querySelector(arguments[0]).getBoundingClientRect().toJSON()", selector)

    def act_on(self, element, action, **values):
        self.command(f"/element/{next(iter(element.values()))}/{action}", **values)

    def press(self, *keys):
        """Wherever the focus is."""
        actions = [{"type": kind, "value": key} for key in "".join(keys) for kind in ("keyDown", "keyUp")]
        self.command("/actions", actions=[{"type": "key", "id": "keys", "actions": actions}])

    def drag(self, element, start, end):
        """Sideways, in pixels from its middle."""
        def move(x):
            return {"type": "pointerMove", "origin": element, "x": x, "y": 0, "duration": 0}
        actions = [move(start), {"type": "pointerDown", "button": 0}, move((start + end) // 2), move(end),
                   {"type": "pointerUp", "button": 0}]
        self.command("/actions", actions=[{"type": "pointer", "id": "mouse", "actions": actions}])

    def faults(self):
        """The page's errors since the last call, failed requests aside."""
        return [entry["message"] for entry in self.command("/se/log", type="browser") if entry["source"] != "network"]
