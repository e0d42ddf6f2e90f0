import unittest

from editing import EditingTest
from support import HAS_CSV


@unittest.skipUnless(HAS_CSV, "built without libcsv")
class TableTest(EditingTest):
    def sheet(self, text, encoding="utf-8"):
        (self.outside / "a.csv").write_bytes(text.encode(encoding))
        return "table", "--import", "../a.csv"

    def test_the_export_has_a_row_for_each_that_has_a_component(self):
        self.assertEqual(
            self.output("table", "Health", "Loot.drop"),
            "id,Health.max,Health.regen,Loot.drop\ncub,8,0,\ngoblin,30,0,coin\nwolf,8,0,\n",
        )
        self.assertEqual(
            self.json("table", "Beast.resist.ice", "--extends", "wolf"),
            {"columns": ["Beast.resist.ice"], "rows": [{"id": "cub", "values": [2]}]},
        )

    def test_an_untouched_export_changes_nothing(self):
        self.kith("set", "cub", "Beast.name", ' =é, "x"\n')
        self.kith("table", "Beast", "Health", "Loot", "--abstract", "--children", "-o", "../a.csv")
        self.assertEqual(self.changes("table", "--import", "../a.csv"), [])
        self.assertEqual(self.done.stdout, "0 cells changed in 0 definitions\nnothing to write\n")

    def test_only_the_cells_that_changed_are_written(self):
        text = "id,Health.max,Health.regen\nmonster,22,0.0\ngoblin,30,0\ncub,9,2\n"
        self.assertEqual(
            self.changes(*self.sheet(text)),
            [
                "+  components:",
                "+    Health: {max: 9, regen: 2}",
                "-    Health: {max: 20}",
                "+    Health: {max: 22}",
            ],
        )
        self.assertIn("3 cells changed in 2 definitions, followed by 1 other", self.done.stdout)

    def test_a_sheet_that_is_older_than_the_data_sets_only_what_was_edited(self):
        self.kith("set", "wolf", "Health.regen", "1.5")
        self.kith("table", "Health", "-o", "../a.csv")
        self.kith("set", "wolf", "Health.regen", "3")
        self.kith("set", "monster", "Health.max", "40")
        text = "id;Health.regen;Health.max\nwolf;1,5;{}\ngoblin;0;30\ncub;1,5;8\n"
        result = self.json(*self.sheet(text.format(9)), "--dry-run")
        self.assertEqual((result["cells"], result["unedited"]), (1, 3))
        # The cub follows the wolf through each import, also back to the exported value.
        for most in (9, 10, 8):
            self.assertIn("1 cell changed", self.output(*self.sheet(text.format(most))))
            self.assertEqual(self.component("cub", "Health"), {"max": most, "regen": 3})
        self.assertEqual(self.component("goblin", "Health")["max"], 60)
        (self.outside / ".a.csv.kith").unlink()
        self.assertEqual(self.json("table", "--import", "../a.csv")["cells"], 3)

    def test_a_sheet_of_records_without_the_option_gets_one_error(self):
        error = self.refused(*self.sheet("id,boils\nwater,1\nbrine,2\n"))
        self.assertIn("needs --record", error)
        self.assertNotIn("no definition", error)

    def test_records(self):
        text = self.output("table", "--record", "Reagent")
        self.assertEqual(text, "id,boils,decays\nbrine,99,water\nwater,99,\n")
        self.kith(*self.sheet(text.replace("99,water", "101,")), "--record", "Reagent")
        self.assertIn("brine,101,\n", self.output("table", "--record", "Reagent"))

    def test_a_formula_stays_text(self):
        for text in ("=1+1", "+1", "-x", "@a", "'=1", "\t=1"):
            self.kith(*self.sheet(f'id,Beast.name\ncub,"\'{text}"\n'))
            self.assertEqual(self.component("cub", "Beast")["name"], text)
            self.assertRegex(self.output("table", "Beast.name"), "\ncub,\"?'")

    def test_a_file_as_spreadsheets_save_it_reads_the_same(self):
        for text, encoding in [
            ("Balance;\r\n;;\r\nid;Health.regen;Beast.big\r\n;;\r\ncub;1,5;12 000\r\n", "utf-8-sig"),
            ("id\tHEALTH.REGEN\tbeast.big\tWhy\ncub\t1.50\t12000\tso", "utf-16"),
            ('sep=,\n,ID,#note,Health.regen,Beast.big,\n,cub,hm,"1,5","12,000.0",\n', "utf-8"),
        ]:
            added = self.changes(*self.sheet(text, encoding), "--dry-run")
            self.assertEqual(added, [])
            self.assertRegex(self.done.stdout, r"regen: 1\.50?}\n\+    Beast: {big: 12000(\.0)?}")

    def test_what_a_spreadsheet_does_by_itself_is_no_change(self):
        self.kith("set", "cub", "Beast", "{name: '007', big: 12345678901234567890}")
        text = "id,Beast.name,Beast.big,Beast.tame\ncub,7,12345678901234500000,FALSE\n"
        self.assertEqual(self.changes(*self.sheet(text)), [])

    def test_what_is_doubtful_names_its_row_and_cause(self):
        for rows, cause in [
            ('cub,"1,500",0', "decimals or thousands"),
            ("cub,0,1.2E+18", "lost digits"),
            ("cub,1,5,0", "cell 4 of this row has no column"),
            ("cub,1", "ends before"),
            ("cub,,0", "is empty"),
            ("cub,50%,0", "cannot read '50%'"),
            ('cub,"1,0', "quote"),
            ("Total,1,0", "no definition 'Total'"),
            ("wolf,2,0", "has a row above"),
        ]:
            error = self.refused(*self.sheet(f"id,Health.regen,Beast.big\nwolf,1,0\n{rows}\n"))
            self.assertIn("a.csv:3:", error)
            self.assertIn(cause, error)
        self.assertIn("'max'", self.refused(*self.sheet("id,Health.mx\n")))
        self.assertIn("header", self.refused(*self.sheet("cub,1\n")))
        self.assertIn("UTF-8", self.refused(*self.sheet("id,Beast.name\ncub,é\n", "cp1252")))

    def test_a_cell_that_a_patch_would_change_is_refused(self):
        self.write("data/patch.yaml", "{patch: cub, components: {Health: {max: {$mul: 2}}}}\n")
        self.assertIn("patch.yaml:1", self.refused(*self.sheet("id,Health.max\ncub,17\n")))


@unittest.skipIf(HAS_CSV, "built with libcsv")
class NoTableTest(EditingTest):
    def test_the_command_says_what_it_lacks(self):
        self.assertIn("libcsv", self.refusal("table", "Health"))
