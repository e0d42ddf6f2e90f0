"""A copy of project/ for each test, and the programs that serve it."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
KITH = os.path.abspath(os.environ.get("KITH", ROOT / "build" / "kith"))
GAME = os.environ.get("KITH_TEST_GAME", "")
WINE = os.environ.get("KITH_UNDER_WINE") == "1"
PATIENCE = 20  # seconds, for a busy machine


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="kith test ")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name).resolve()
        self.project = Path(shutil.copytree(HERE / "project", self.folder / "project"))
        self.monsters = self.project / "data" / "monsters.yaml"
        self.original = self.monsters.read_text()

    def start(self, *words, token=""):
        """Returns the process and the first line that it prints."""
        words = ("wine", *words) if WINE and words[0] == GAME else words
        process = subprocess.Popen([str(word) for word in words], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                                   text=True, env={**os.environ, "KITH_INSPECTOR_TOKEN": token})
        self.addCleanup(self.stop, process)
        return process, process.stdout.readline().strip()

    def stop(self, process):
        process.send_signal(signal.SIGINT if WINE else signal.SIGTERM)
        process.stdout.close()
        self.assertEqual(process.wait(PATIENCE), 0)

    def until(self, look, expected=True, message=None):
        """Waits for look() to give what is expected; by default, anything true."""
        deadline = time.monotonic() + PATIENCE
        while True:
            seen = look()
            if seen if expected is True else seen == expected:
                return seen
            if time.monotonic() > deadline:
                self.assertEqual(seen, expected, message)
            time.sleep(0.02)

    def changed_lines(self):
        now = self.monsters.read_text().splitlines()
        return [line.strip() for line in now if line not in self.original.splitlines()]
