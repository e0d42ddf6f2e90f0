"""validate: its report, its formats, and checking part of a project."""

from support import TYPO, WARNING, ProjectTest


class ReportTest(ProjectTest):
    def test_a_valid_project(self):
        self.assertEqual(self.output("validate"), "ok: 3 definitions (1 abstract), 6 types\n")
        self.assertEqual(self.json("validate"), {"diagnostics": []})

    def test_text_has_a_path_that_opens_from_the_working_directory(self):
        self.write("data/rat.yaml", TYPO)
        text = self.output("validate", self.project.name, cwd=self.outside, status=1)
        self.assertTrue(text.startswith("my jeu é/data/rat.yaml:3:3: error: "), text)
        self.assertRegex(text, r"Helth: \{max: 3\}\n.*\^")
        self.assertIn("did you mean 'Health'?", text)
        self.assertTrue(text.endswith("failed: 1 error\n"), text)

    def test_json_has_every_problem_sorted_and_relative_to_the_project(self):
        self.write("data/rat.yaml", TYPO)
        self.write("data/bat.yaml", "id: bat\nextends: mnster\n")
        report = self.json("validate", "-p", str(self.project), cwd=self.outside, status=1)
        self.assertEqual(
            [(d["code"], d["file"], d["line"], d["column"]) for d in report["diagnostics"]],
            [
                ("unknown-definition", "data/bat.yaml", 2, 10),
                ("unknown-component", "data/rat.yaml", 3, 3),
            ],
        )

    def test_github(self):
        self.write("data/rat.yaml", TYPO)
        text = self.output(
            "validate", self.project.name, "--format=github", cwd=self.outside, status=1
        )
        self.assertRegex(text, r"^::error file=my jeu é/data/rat.yaml,line=3,col=3\b.*::.*Helth")

    def test_github_paths_start_at_the_repository(self):
        self.write("data/rat.yaml", TYPO)
        (self.outside / ".git").mkdir()
        for path, folder in (
            ("./my jeu é/../my jeu é", self.outside),
            (str(self.project), self.outside),
            ("..", self.project / "data"),
        ):
            text = self.output("validate", "-p", path, "--format=github", cwd=folder, status=1)
            self.assertTrue(text.startswith("::error file=my jeu é/data/rat.yaml,"), text)

    def test_warnings_fail_only_when_strict(self):
        self.write("data/ghost.yaml", WARNING)
        self.assertRegex(self.output("validate"), r"(?s): warning: .*ok: .*, 1 warning\n$")
        self.assertIn(
            "failed: 0 errors, 1 warning (--strict)", self.output("validate", "--strict", status=1)
        )

    def test_nothing_to_read(self):
        self.assertIn("'data/no.yaml': no such file", self.refusal("validate", "data/no.yaml"))
        self.assertEqual(len(self.json("validate", "nowhere", status=2)["diagnostics"]), 1)


class PartTest(ProjectTest):
    def files(self, *words, **options):
        return [d["file"] for d in self.json("validate", *words, **options)["diagnostics"]]

    def setUp(self):
        super().setUp()
        self.write("data/vermin/rat.yaml", TYPO)
        self.write("data/bat.yaml", "id: bat\nextends: mnster\n")

    def test_the_project_is_found_from_anywhere(self):
        for path, folder in (
            ("data/vermin/rat.yaml", self.project),
            ("data/vermin/", self.project),
            ("rat.yaml", self.project / "data/vermin"),
            (".", self.project / "data/vermin"),
            (str(self.project / "data/vermin/rat.yaml"), self.outside),
        ):
            with self.subTest(path):
                self.assertEqual(self.files(path, cwd=folder, status=1), ["data/vermin/rat.yaml"])

    def test_several_files(self):
        self.assertEqual(
            self.files("data/vermin/rat.yaml", "data/items.json", "data/bat.yaml", status=1),
            ["data/bat.yaml", "data/vermin/rat.yaml"],
        )

    def test_errors_elsewhere_are_counted_but_do_not_fail(self):
        self.assertEqual(
            self.output("validate", "data/monsters.yaml"),
            "ok: 0 errors; the project's other files have 2 errors\n",
        )

    def test_a_file_fails_with_the_broken_schema_that_it_uses(self):
        self.write("data/cart.yaml", "id: cart\ncomponents: {Cargo: {load: {kilos: 1}}}\n")
        self.write("data/wagon.yaml", "id: wagon\nextends: cart\n")
        self.write("schemas/cargo.yaml", "component: Cargo\nfields: {load: Load}\n")
        for text in (
            "struct: Load\nfields: {kilos: i33}\n",
            "struct: Load\nfields: {kilos: i32\n",
            "strct: Load\nfields: {kilos: i32}\n",
        ):
            with self.subTest(text):
                self.write("schemas/load.yaml", text)
                for path in ("data/cart.yaml", "data/wagon.yaml", "schemas/cargo.yaml"):
                    self.assertEqual(self.files(path, status=1), ["schemas/load.yaml"])
                self.assertEqual(self.files("data/monsters.yaml"), [])
        self.write("schemas/load.yaml", "")
        self.write("schemas/cargo.yaml", "component: Cargo\nfields: {")
        self.assertEqual(self.files("data/cart.yaml", status=1), ["schemas/cargo.yaml"])

    def test_a_file_fails_with_the_unparsed_file_of_its_parent(self):
        self.write("data/cart.yaml", "id: cart\ncomponents: {")
        self.write("data/wagon.yaml", "id: wagon\nextends: cart\n")
        self.assertEqual(self.files("data/wagon.yaml", status=1), ["data/cart.yaml"])
        self.assertEqual(self.files("data/monsters.yaml"), [])

    def test_a_file_fails_with_an_ancestor_that_is_left_unknown(self):
        self.write("data/wagon.yaml", "id: wagon\nextends: cart\n")
        self.write("data/cart.yaml", "id: cart\nextends: axle\n")
        for body in ("extends: nothing", "extends: wagon", "components: {Helth: {}}"):
            with self.subTest(body):
                self.write("data/axle.yaml", f"id: axle\n{body}\n")
                self.assertEqual(self.files("data/wagon.yaml", status=1), ["data/axle.yaml"])
                self.assertEqual(self.files("data/monsters.yaml"), [])

    def test_a_duplicate_concerns_both_files(self):
        self.write("data/zinc.yaml", "id: coin\n")
        self.assertEqual(self.files("data/items.json", status=1), ["data/zinc.yaml"])

    def test_a_mods_file_is_checked_within_the_game(self):
        self.write("kith.yaml", "mods: [mods/hard]\n")
        self.write("mods/hard/data/a.yaml", "patch: goblin\ncomponents: {Health: {max: 99}}\n")
        self.assertEqual(self.files("mods/hard/data/a.yaml"), [])
        self.assertEqual(self.files("mods/hard"), [])
        self.write("mods/hard/data/b.yaml", "patch: goblin/dagger\n")
        self.assertEqual(self.files("mods/hard", status=1), ["mods/hard/data/b.yaml"])
        self.assertIn("patch its root", self.kith("validate", "mods/hard", status=1).stdout)

    def test_a_broken_manifest_always_counts(self):
        self.write("kith.yaml", "dta: [data]\n")
        self.assertIn("kith.yaml", self.files("data/items.json", status=1))

    def test_a_file_that_the_project_does_not_read_is_not_called_valid(self):
        self.write("drafts/new.yaml", TYPO)
        self.assertIn("not part of the project", self.refusal("validate", "drafts/new.yaml"))
        self.assertIn("no such file", self.refusal("validate", "data/items.json", "data/no.yaml"))
