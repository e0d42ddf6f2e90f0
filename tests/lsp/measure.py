"""What typing costs in `kith lsp`, in time and in memory. For Linux, and an optimised build:

    kith_bench generate /tmp/game && KITH=build/kith python3 tests/lsp/measure.py /tmp/game [EDITS]

Each edit gives a number a value that it never had. The status is 1 if a keystroke in a definition takes over a tenth
of `kith validate`, or if the second half of the edits needs a tenth more memory than the first.
"""

import random
import re
import statistics
import subprocess
import sys
import time
from pathlib import Path

from client import KITH, Client, position_of

EXTENDS = r"extends: \[?(\w+)"


def timed(action):
    start = time.perf_counter()
    action()
    return 1000 * (time.perf_counter() - start)


class Typist:
    def __init__(self, folder):
        self.client = Client(folder)
        self.client.initialize()
        self.client.problems()
        self.texts = {}
        self.count = 0

    def open(self, name):
        self.texts[name] = (self.client.folder / name).read_text()
        self.client.put(name, self.texts[name])
        self.client.problems()

    def type(self, name, start, end, piece):
        """The milliseconds until the diagnostics of that version have come."""
        text = self.texts[name]
        span = {"start": position_of(text, start), "end": position_of(text, end)}
        self.texts[name] = text[:start] + piece + text[end:]

        def keystroke():
            self.client.change(name, {"range": span, "text": piece})
            wanted = {"uri": self.client.uri(name), "version": self.client.versions[name]}
            while not wanted.items() <= self.client.receive()["params"].items():
                pass
        return timed(keystroke)

    def retune(self, name, dice):
        self.count += 1
        number = dice.choice(list(re.finditer(r"(?<=: )(\d+)\.\d+", self.texts[name])))
        return self.type(name, number.end(1) + 1, number.end(), f"{self.count:05}")

    def slip(self, name, dice, after, character):
        """Types a character that does not belong, and takes it back."""
        at = dice.choice(list(re.finditer(after, self.texts[name]))).end()
        return [self.type(name, at, at, character), self.type(name, at, at + 1, "")]

    def ask(self, name, method, dice):
        self.retune(name, dice)
        at = dice.choice(list(re.finditer(r"\w: ", self.texts[name]))).start()
        params = {**self.client.document(name), "position": position_of(self.texts[name], at)}
        return timed(lambda: self.client.request("textDocument/" + method, params))

    def mebibytes(self):
        return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{self.client.process.pid}/status").read_text())[1]) / 1024


def main(folder, edits=10000):
    dice = random.Random(1)
    cold = statistics.median(timed(lambda: subprocess.run([KITH, "validate", "-p", folder], check=True,
                                                          capture_output=True)) for _ in range(5))
    typist = Typist(Path(folder).resolve())

    def choose(under, pattern, count):
        paths = sorted(path for path in Path(folder, under).rglob("*.*") if re.search(pattern, path.read_text()))
        names = [str(path.relative_to(folder)) for path in dice.sample(paths, min(count, len(paths)))]
        for name in names:
            typist.open(name)
        return names

    def report(label, times):
        middle, high = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(f"{label:32} median {middle:6.1f} ms ({middle / cold:5.1%} of a load),",
              f"95% {high:6.1f}, most {max(times):6.1f}")
        return middle

    print(f"{'kith validate':32} median {cold:6.1f} ms")
    names = choose("data", r": \d+\.\d", 50)
    times, memory = [], []
    for _ in range(int(edits)):
        times.append(typist.retune(dice.choice(names), dice))
        memory.append(typist.mebibytes())
    keystroke = report("a number in a definition", times)
    report("a bracket left open, or closed", [one for name in names for one in typist.slip(name, dice, ": ", "{")])
    for method in ("completion", "hover", "references"):
        report(method + " after an edit", [typist.ask(name, method, dice) for name in names])
    schemas = choose("schemas", "\n    ", 16)
    report("a field's name in a schema", [one for name in schemas for one in typist.slip(name, dice, "\n    ", "x")])
    data = "".join(path.read_text() for path in Path(folder, "data").rglob("*.*"))
    base = f"id: {statistics.mode(re.findall(EXTENDS, data))}\\b"
    name = choose("data", base, 1)[0]
    report("the id that most extend", [one for _ in range(5) for one in typist.slip(name, dice, base, "x")])
    peaks = [max(memory[part * len(memory) // 10:(part + 1) * len(memory) // 10]) for part in range(10)]
    print("MiB resident, by tenth of the edits:", *(f"{peak:.0f}" for peak in peaks))
    typist.client.end()
    return int(keystroke > cold / 10 or max(peaks[5:]) > 1.1 * max(peaks[:5]))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
