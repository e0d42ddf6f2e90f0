"""Colour, and text from users that must not act on the terminal."""

import json
import os
import pty

from support import TYPO, ProjectTest, environment

CONTROLS = "\x1b[2J\x07\x9b\u202e"


class ColorTest(ProjectTest):
    def on_terminal(self, *words, **variables):
        self.write("data/rat.yaml", TYPO)
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        self.kith("validate", *words, status=1, stdout=terminal, env=environment(**variables))
        os.write(terminal, b"\0")
        shown = b""
        while not shown.endswith(b"\0"):
            shown += os.read(screen, 4096)
        self.assertIn(b"Helth", shown)
        return shown

    def test_a_terminal_gets_colour(self):
        self.assertIn(b"\x1b[", self.on_terminal())
        self.assertIn(b"\x1b[", self.on_terminal(NO_COLOR=""))

    def test_no_color_json_and_pipes_get_none(self):
        self.assertNotIn(b"\x1b", self.on_terminal(NO_COLOR="1"))
        self.assertNotIn(b"\x1b", self.on_terminal("--format=json"))
        self.assertNotIn("\x1b", self.output("validate", status=1))


class ControlCharacterTest(ProjectTest):
    def assert_harmless(self, text):
        self.assertIn("[2J", text)
        self.assertEqual([c for c in text if c != "\n" and not c.isprintable()], [])

    def test_in_values_and_docs(self):
        self.write("schemas/note.yaml", "component: Note\nfields: {by: map<string>}\n")
        note = {"Note": {"by": {CONTROLS: CONTROLS}}}
        self.write("data/a.json", json.dumps({"id": "a", "doc": CONTROLS, "components": note}))
        for command in ("show", "spawn", "explain"):
            for style in ("text", "json"):
                with self.subTest(command=command, style=style):
                    self.assert_harmless(self.output(command, "a", "--format", style))
        self.assertEqual(self.json("show", "a"), {"a": {"components": note}})

    def test_in_file_names_and_source_lines(self):
        self.write(f"data/{CONTROLS}.json", f'{{"id": "{CONTROLS}"}}')
        for style in ("text", "json", "github"):
            with self.subTest(style):
                self.assert_harmless(self.output("validate", "--format", style, status=1))

    def test_in_arguments(self):
        for words in (
            [CONTROLS],
            ["show", CONTROLS],
            ["list", "--" + CONTROLS],
            ["list", "-p", CONTROLS],
        ):
            with self.subTest(words):
                self.assert_harmless(self.refusal(*words))
        self.assert_harmless(self.output("pack", "-o", CONTROLS))

    def test_an_argument_that_is_not_utf8(self):
        self.assertIn("there is no definition 'caf", self.refusal("show", b"caf\xe9"))
