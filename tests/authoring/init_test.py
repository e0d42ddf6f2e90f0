"""kith init: a project that works, and nothing of the user's lost."""

import json
import re
import unittest

from harness import Case, cache_value, main


class Init(Case):
    def files(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def test_the_project_validates_and_spawns(self):
        self.kith("init", "new/my game")
        self.kith("validate", "--strict", "-p", "new/my game")
        spawned = json.loads(self.kith("spawn", "--all", "--format", "json", "-p", "new/my game"))
        self.assertEqual(spawned["goblin_chief"]["components"]["Health"], {"max": 60})

    def test_the_editor_settings_point_at_current_schemas(self):
        self.kith("init", ".")
        settings = json.loads((self.folder / ".vscode/settings.json").read_text())
        paths = [*settings["yaml.schemas"], *(entry["url"] for entry in settings["json.schemas"])]
        self.assertEqual(len([path for path in paths if (self.folder / path).is_file()]), 5)
        result = json.loads(self.kith("schema", "-o", ".kith", "--format", "json"))
        self.assertEqual([file["changed"] for file in result["files"]], [False] * 3)

    def test_the_editor_globs_take_only_the_projects_files(self):
        self.kith("init", "my game/")
        settings = json.loads((self.folder / "my game/.vscode/settings.json").read_text())
        globs = [*settings["files.associations"], *sum(settings["yaml.schemas"].values(), []),
                 *(glob for entry in settings["json.schemas"] for glob in entry["fileMatch"])]
        # As editors do it: against the end of the whole path.
        pattern = "|".join(re.escape(glob).replace(r"\*\*/", "(.*/)?").replace(r"\*", "[^/]*")
                           for glob in globs)
        own = ["kith.yaml", "data/a.yaml", "data/b/c.json", "schemas/d.yml"]
        others = ["mods/hard/kith.yaml", "mods/hard/data/a.yaml", "web/schemas/api.json"]
        self.assertEqual([name for name in own + others
                          if re.fullmatch(pattern, f"/home/data/my game/{name}")], own)

    def test_a_project_is_never_touched(self):
        for number, name in enumerate(["kith.yaml", "data/mine.yaml", "schemas/mine.json", "data"]):
            self.write(f"{number}/{name}", "mine")
            before = self.files()
            self.assertIn(name.split("/")[0], self.kith("init", number, status=2))
            self.assertEqual(self.files(), before)

    @unittest.skipUnless(cache_value("KITH_INSTALL") == "ON" and cache_value("CMAKE_CXX_COMPILER"),
                         "needs an installation and a C++ compiler")
    def test_the_cpp_starter_builds_and_runs(self):
        self.install()
        self.environment.update(CXX=cache_value("CMAKE_CXX_COMPILER"), CXXFLAGS=self.environment["CFLAGS"])
        commands = self.kith("init", "--cpp", "my game").splitlines()[-1].split(": ")[1]
        printed = self.command("sh", "-c", commands, folder=self.folder / "my game")
        self.assertIn("Snag has gone 4 m\nFlit has gone 12 m\n", printed)

    def test_the_cpp_starter_overwrites_nothing(self):
        for name in ("main.cpp", "CMakeLists.txt"):
            self.write(f"{name}.game/{name}", "mine")
            before = self.files()
            self.assertIn(f"has '{name}'", self.kith("init", "--cpp", f"{name}.game", status=2))
            self.assertEqual(self.files(), before)

    def test_other_files_stay(self):
        kept = [self.write(name, "mine") for name in ("main.c", ".vscode/settings.json", "data/.keep")]
        self.assertIn("settings.json exists", self.kith("init", "."))
        self.assertEqual([path.read_text() for path in kept], ["mine"] * 3)
        self.kith("validate")

    def test_a_failure_leaves_no_half_project(self):
        self.write("file", "mine")
        self.write("game/.vscode", "a file where a folder is needed")
        before = self.files()
        for target in ("file", "file/game", "game", ""):
            self.kith("init", target, status=2)
            self.assertEqual(self.files(), before)


if __name__ == "__main__":
    main()
