"""Holds today's build to what each release did. Compiling the programs has checked api.txt already."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from decimal import Decimal
from pathlib import Path

from release import CHECKSUMS, HERE, checksums, is_loose, read_commands, releases, run_command, run_program
from routes import run_routes

KITH = os.environ["KITH"]
PROGRAMS = Path(os.environ["KITH_PROGRAMS"])
HOT_RELOAD = os.environ["KITH_HOT_RELOAD"] == "1"
CPP = os.environ["KITH_HAS_CPP"] == "1"
BUILT = {"watch": HOT_RELOAD, "table": os.environ["KITH_HAS_CSV"] == "1",
         "serve": HOT_RELOAD and os.environ["KITH_LISTENS"] == "1"}
INCLUDE = HERE.parent.parent / "include"


def parse(text):
    """With exact numbers, none of which equals a boolean by type."""
    return json.loads(text, parse_int=Decimal, parse_float=Decimal)


def differences(old, new, path=()):
    """Where today's JSON breaks the promise of the released one. See docs/limits.md."""
    where = "/".join(map(str, path))
    section = path[1] if len(path) > 1 else None
    if section == "diagnostics" and path[-1] == "hint" and old is None:
        return
    if len(path) == 1 and path != ("status",) and old is None:
        return  # the stream had no JSON
    if type(old) is not type(new):
        yield f"{where}: was {old!r}, is {new!r}"
    elif (section, path[-1:]) in (("diagnostics", ("message",)), ("diagnostics", ("hint",)), ("files", ("bytes",))):
        return
    elif path[1:] == ("diff",):
        return  # text for people; the commands that follow read the edited files
    elif isinstance(old, dict):
        for key, value in old.items():
            if key in new:
                yield from differences(value, new[key], (*path, key))
            else:
                yield f"{where}: lacks {key}"
    elif isinstance(old, list):
        new = without_additions(old, new, path[1:])
        if len(old) != len(new):
            yield f"{where}: had {len(old)} items, has {len(new)}: {new}"
        else:
            for index, pair in enumerate(zip(old, new)):
                yield from differences(*pair, (*path, index))
    elif old != new or (isinstance(old, Decimal) and old.is_signed() != new.is_signed()):
        yield f"{where}: was {old}, is {new}"


def without_additions(old, new, path):
    """A later release may warn of more, and write more files."""
    if path == ("diagnostics",):
        known = [(item["code"], item["file"], item["line"]) for item in old]
        return [item for item in new
                if item["severity"] != "warning" or (item["code"], item["file"], item["line"]) in known]
    if path == ("files",):
        return [item for item in new if item["path"] in [known["path"] for known in old]]
    return new


class Released(unittest.TestCase):
    maxDiff = 4000

    def copy(self, folder):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        return shutil.copytree(folder, Path(scratch.name) / folder.name)

    def check_programs(self, pattern, headers):
        for release in releases():
            programs = sorted(release.glob(f"{pattern}.c")) + (sorted(release.glob(f"{pattern}.cpp")) if CPP else [])
            self.assertTrue(programs)
            for program in programs:
                with self.subTest(release=release.name, program=program.name):
                    expected = program.with_suffix(".no-reload.out")
                    if HOT_RELOAD or not expected.exists():
                        expected = program.with_suffix(".out")
                    executable = PROGRAMS / f"released_{release.name}_{headers}"
                    name = f"{program.parent.name}_{program.stem}"
                    command = [str(executable), name] if program.suffix == ".c" else [f"{executable}_{name}"]
                    output = run_program(command, self.copy(program.parent), INCLUDE)
                    if not is_loose(program):
                        self.assertEqual(expected.read_text("utf-8"), output)

    def test_the_folders_are_unchanged(self):
        self.assertEqual(releases()[0].name, "1.0.0")
        self.assertEqual(releases()[-1].name, subprocess.check_output([KITH, "--version"], text=True).split()[-1])
        for release in releases():
            with self.subTest(release=release.name):
                self.assertEqual((release / CHECKSUMS).read_text("utf-8"), checksums(release))

    def test_programs_print_the_same(self):
        self.check_programs("*/*", "stored")

    def test_programs_print_the_same_with_headers_generated_today(self):
        self.check_programs("game/*", "generated")

    def test_commands_print_at_least_the_same_json(self):
        for release in releases():
            game = self.copy(release / "game")
            for name, arguments in read_commands(game / "commands.txt").items():
                with self.subTest(release=release.name, command=name):
                    old = parse((release / f"commands/{name}.json").read_text("utf-8"))
                    if not BUILT.get(arguments[0], True):
                        old = {"status": Decimal(2)}
                    new = parse(run_command(KITH, arguments, game))
                    self.assertEqual([], list(differences(old, new)))

    @unittest.skipUnless(BUILT["serve"], "this build has no inspector")
    def test_routes_answer_with_at_least_the_same_keys(self):
        for release in releases()[1:]:  # the first has no inspector
            with self.subTest(release=release.name):
                old = set((release / "routes.out").read_text("utf-8").splitlines())
                self.assertEqual(set(), old - run_routes(KITH, self.copy(release / "game")))


class Comparison(unittest.TestCase):
    ERROR = '{"severity": "error", "code": "cycle", "file": "a", "line": 1, "message": "m", "hint": null}'
    WARNING = ERROR.replace("error", "warning").replace("cycle", "ambiguous")

    def differs(self, old, new):
        return bool(list(differences(parse(f'{{"stdout": {old}}}'), parse(f'{{"stdout": {new}}}'))))

    def test_what_may_change_passes(self):
        self.assertFalse(self.differs('{"a": [{"b": 1}]}', '{"c": 0, "a": [{"b": 1.0, "d": 2}]}'))
        reworded = self.ERROR.replace('"m"', '"other"').replace("null", '"try this"')
        self.assertFalse(self.differs(f'{{"diagnostics": [{self.ERROR}]}}',
                                      f'{{"diagnostics": [{self.WARNING}, {reworded}]}}'))

    def test_what_may_not_fails(self):
        for old, new in (('{"a": null}', "{}"), ("[1]", "[1, 2]"), ("[1, 2]", "[2, 1]"), ("[1]", "[true]"),
                         ("[-0]", "[0]"), ("[9007199254740993]", "[9007199254740992]"), ("{}", "null"),
                         ('{"a": {"message": "m"}}', '{"a": {"message": "n"}}'),
                         ('{"diagnostics": []}', f'{{"diagnostics": [{self.ERROR}]}}'),
                         (f'{{"diagnostics": [{self.WARNING}]}}', '{"diagnostics": []}')):
            with self.subTest(old=old, new=new):
                self.assertTrue(self.differs(old, new))
