"""The CMake functions from an installed package, and the bindings that they build."""

import json

from harness import HERE, PROJECTS, Case, main


class Consumer(Case):
    def test_builds_and_loads(self):
        small = self.write("small/schemas/a.yaml", "{component: A, fields: {x: i32}}").parent.parent
        games = [small, *PROJECTS]
        self.install()
        self.command("cmake", "-S", HERE / "consumer", "-B", "build",
                     "-DGAMES=" + ";".join(map(str, games)))
        self.command("cmake", "--build", "build")
        for number, game in enumerate(games):
            with self.subTest(game=game.name):
                concrete = json.loads(self.kith("show", "--all", "--format", "json", "-p", game))
                self.assertEqual(self.command(self.folder / f"build/check_{number}", game),
                                 f"spawned {len(concrete)}\n")

        def build(status=0):
            return self.command("cmake", "--build", "build", "--target", "check_0", status=status)

        with self.subTest("a new definition compiles nothing"):
            self.write("small/data/a.yaml", "{id: a, components: {A: }}")
            self.assertNotIn("Building C", build())
            self.assertEqual(self.kith("list", "-p", "build/packs/0.pack"), "a\n")
        with self.subTest("a new schema file reaches the program"):
            self.write("small/schemas/b.yaml", "{component: B, fields: {y: f64}}")
            self.assertIn("Building C", build())
            self.assertEqual(self.command(self.folder / "build/check_0", small), "spawned 1\n")
        with self.subTest("a warning fails a strict build"):
            self.write("small/data/a.yaml", "{id: a, components: {$remove: [A]}}")
            self.assertIn("warning", build(status=None))


if __name__ == "__main__":
    main()
