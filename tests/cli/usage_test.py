"""Arguments, help and exit statuses."""

import os
import re
import unittest

from support import ROOT, ProjectTest


class HelpTest(ProjectTest):
    def test_version_is_the_builds(self):
        version = re.search(r"kith VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[1]
        self.assertEqual(self.output("--version"), f"kith {version}\n")

    def test_every_command_has_help_and_a_section_in_the_manual(self):
        commands = re.findall(r"^  ([a-z]+) ", self.output("--help"), re.M)
        self.assertLessEqual({"validate", "list", "show", "spawn", "pack"}, set(commands))
        manual = (ROOT / "docs" / "cli.md").read_text(encoding="utf-8")
        for command in commands:
            with self.subTest(command):
                text = self.output(command, "--help")
                self.assertIn(f"Usage: kith {command} ", text)
                self.assertIn(f"kith {command}", manual)
                for option in re.findall(r"^ +(?:-\w, )?(--[a-z]+)", text, re.M):
                    self.assertIn(option, manual)

    def test_help_wins_over_a_wrong_command_line(self):
        self.assertEqual(self.output("show", "--nonsense", "-h"), self.output("help", "show"))

    def test_no_command_is_wrong_usage(self):
        self.assertIn("Usage: kith COMMAND", self.refusal())


class ArgumentTest(ProjectTest):
    def test_every_spelling_of_an_option(self):
        name = self.project.name
        for words in (
            ["list", "-p", name],
            ["list", f"-p{name}"],
            ["list", f"--project={name}/"],
            ["--project", name, "list"],
        ):
            with self.subTest(words):
                self.assertEqual(self.output(*words, cwd=self.outside), "coin\ngoblin\n")

    def test_an_id_that_starts_with_a_dash(self):
        self.write("data/odd.yaml", "id: --all\n")
        self.assertEqual(self.output("show", "--", "--all"), "--all:\n  components: {}\n")

    def test_mistakes_are_named(self):
        for words, message in (
            ("valdiate", "did you mean 'validate'?"),
            ("validate --stirct", "did you mean '--strict'?"),
            ("pack -output x", "did you mean '--output'?"),
            ("--all show", "expected a command, found '--all'"),
            ("list --project", "--project needs a value"),
            ("list --with --abstract", "--with needs a value"),
            ("list -p . -p .", "--project is given twice"),
            ("show --all=yes", "--all takes no value"),
            ("list --format github", "it has text and json"),
            ("list goblin", "unexpected argument 'goblin'"),
            ("explain", "usage: kith explain ID"),
            ("pack", "needs --output FILE"),
            ("show", "needs an id, or --all"),
            ("show goblin --all", "not both"),
        ):
            with self.subTest(words):
                self.assertIn(message, self.refusal(*words.split()))

    def test_nothing_to_read(self):
        (self.outside / "empty").mkdir()
        for path in ("nowhere", "empty", f"{self.project.name}/data/items.json"):
            with self.subTest(path):
                self.assertIn(path, self.refusal("list", "-p", path, cwd=self.outside))

    @unittest.skipUnless(os.path.exists("/dev/full"), "needs /dev/full")
    def test_a_failing_standard_output_is_an_error(self):
        for words in (["list"], ["validate", "--format=json"], ["--help"]):
            with self.subTest(words), open("/dev/full", "w") as full:
                done = self.kith(*words, status=2, stdout=full)
                self.assertIn("cannot write to standard output", done.stderr)
