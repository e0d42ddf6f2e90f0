import csv
import json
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

    def test_the_summary_counts_what_was_passed_over(self):
        self.kith("table", "Health.max", "-o", "../a.csv")
        self.kith("set", "wolf", "Health.max", "9")
        self.assertEqual(
            self.output(*self.sheet("id,Health.max\ncub,8\ngoblin,31\nwolf,8\n")),
            "1 cell changed in 1 definition\n"
            "passed over 2 unedited cells that differ from the project\nwrote 1 file\n",
        )

    def test_a_cell_edited_to_the_present_value_does_not_follow_its_base(self):
        self.kith("table", "Health.max", "Beast.side", "Beast.name", "--abstract", "-o", "../a.csv")
        self.kith("set", "monster", "Health.max", "24")
        self.kith("set", "wolf", "Beast", "{side: neutral, name: ''}")
        for goblin in ("36", "36.0", "3.6e1"):
            words = self.sheet(f"id,Health.max\ngoblin,{goblin}\nmonster,40\n")
            self.assertEqual(self.json(*words, "--dry-run")["cells"], 2)
        self.kith(*self.sheet(
            "id,Health.max,Beast.name\ngoblin,36,\nmonster,40,\ncub,8,\nwolf,9,Grey\n"))
        self.assertEqual(self.component("goblin", "Health")["max"], 36)
        self.assertEqual(self.component("cub", "Beast")["name"], "")
        self.assertEqual(self.component("cub", "Health")["max"], 9)

    def test_such_a_cell_is_not_written_if_it_stays_anyway(self):
        self.kith("table", "Health.max", "--abstract", "-o", "../a.csv")
        self.kith("set", "monster", "Health.max", "24")
        self.assertEqual(self.json(*self.sheet("id,Health.max\ngoblin,36\ncub,9\n"))["cells"], 1)
        self.assertIn("    Health: {max: {$mul: 1.5}}", self.lines())

    def test_such_a_cell_is_not_written_if_its_base_is_held_in_place(self):
        self.write("data/chief.yaml", "{id: chief, extends: goblin, components: {Health: {max: {$mul: 2}}}}")
        self.kith("table", "Health.max", "--abstract", "-o", "../a.csv")
        self.kith("set", "monster", "Health.max", "24")
        words = self.sheet("id,Health.max\nchief,72\ngoblin,36\nmonster,40\n")
        self.assertEqual(self.json(*words)["cells"], 2)
        self.assertEqual(self.component("chief", "Health")["max"], 72)

    def test_such_a_cell_is_written_if_following_would_be_an_error(self):
        self.kith("table", "Health.max", "--abstract", "-o", "../a.csv")
        self.kith("set", "monster", "Health.max", "24")
        self.kith(*self.sheet("id,Health.max\ngoblin,36\nmonster,2000000000\n"))
        self.assertEqual(self.component("goblin", "Health")["max"], 36)

    def test_a_row_that_was_added_counts_as_edited(self):
        self.kith("table", "Health.max", "--with", "Beast", "-o", "../a.csv")
        self.kith(*self.sheet("id,Health.max\ngoblin,30\nmonster,40\n"))
        self.assertEqual(self.component("goblin", "Health")["max"], 30)

    def test_an_edited_map_gains_no_entry_from_its_base(self):
        self.kith(*self.sheet(
            'id,Beast.resist\ncub,"{fire: 1, ice: 2}"\nwolf,"{fire: 0.5, ice: 2, acid: 3}"\n'))
        self.assertEqual(self.component("cub", "Beast")["resist"], {"fire": 1, "ice": 2})

    def test_edits_to_a_value_and_to_a_part_of_it_are_refused(self):
        words = self.sheet('id,Beast.resist.ice,Beast.resist\ncub,3,"{fire: 1, ice: 2}"\n')
        self.assertIn("edit only one", self.refused(*words))

    def drops(self, id):
        return [(drop["item"], drop["odds"]) for drop in self.component(id, "Beast")["drops"]]

    def test_a_key_and_the_rest_of_its_element_change_together(self):
        self.kith(*self.sheet("id,Beast.drops.0.item,Beast.drops.0.odds\nwolf,goblin,0.25\n"))
        self.assertEqual(self.drops("wolf"), [("goblin", 0.25)])
        self.kith("set", "wolf", "Beast.drops.coin.odds", "1")
        self.kith(*self.sheet(
            "id,Beast.drops.0.item,Beast.drops.1.item,Beast.drops.coin.odds\nwolf,coin,goblin,2\n"))
        self.assertEqual(self.drops("wolf"), [("coin", 0.25), ("goblin", 2)])

    def test_a_cell_that_would_end_at_another_value_is_refused_at_its_row(self):
        for text in (
            "id,Beast.drops.0.item,Beast.drops.0.odds\nwolf,goblin,0.5\ncub,coin,0.25\n",
            "id,Beast.drops.0.item,Beast.drops.coin.odds\nwolf,goblin,0.25\ncub,coin,0.25\n",
            'id,Beast.drops.0.item,Beast.drops.coin.odds\nwolf,goblin,0.5\ncub,coin,{$mul: 2}\n',
        ):
            self.assertRegex(self.refused(*self.sheet(text)), r"a\.csv:3:.*odds of 'cub' would be")

    def test_a_refusal_in_a_data_file_names_the_row_too(self):
        error = self.refused(*self.sheet("id,Beast.drops.0.item\ncub,goblin\n"))
        self.assertIn("inherited", error)
        self.assertIn("a.csv:2:", error)

    def test_two_names_for_one_value_must_agree(self):
        text = "id,Beast.drops.0.odds,Beast.drops.coin.odds\nwolf,{},2\n"
        for other in ("1", "null"):
            self.assertIn("one value", self.refused(*self.sheet(text.format(other))))
        self.kith(*self.sheet(text.format(2)))
        self.assertEqual(self.drops("wolf"), [("coin", 2)])

    def test_an_element_that_a_base_gains_is_not_added_again(self):
        self.write("data/pup.yaml", "{id: pup, extends: cub}\n")
        self.kith(*self.sheet("id,Beast.drops.goblin.odds\npup,3\nwolf,1\ncub,2\n"))
        for id, odds in (("wolf", 1), ("cub", 2), ("pup", 3)):
            self.assertEqual(self.drops(id), [("coin", 0.5), ("goblin", odds)])

    def test_a_cell_stays_with_its_element_when_a_base_gains_another(self):
        self.kith("set", "cub", "Beast.drops.cub.odds", "1")
        self.kith(*self.sheet("id,Beast.drops.goblin.odds,Beast.drops.cub.odds\nwolf,2,\ncub,,3\n"))
        self.assertEqual(self.drops("cub"), [("coin", 0.5), ("goblin", 2), ("cub", 3)])

    def test_a_null_variant_gets_the_case_of_its_cell(self):
        self.kith("set", "wolf", "Beast.effect", "null")
        self.kith(*self.sheet("id,Beast.effect.Heal.by\ncub,5\nwolf,4\n"))
        for id, by in (("wolf", 4), ("cub", 5)):
            self.assertEqual(self.component(id, "Beast")["effect"], {"Heal": {"by": by}})

    def test_a_sheet_and_its_copy_follow_renames(self):
        self.kith("table", "Health.max", "Beast.drops.coin.odds", "Beast.holds.water",
                  "Beast.effect.Heal.by", "--abstract", "-o", "../a.csv")
        text = (self.outside / "a.csv").read_text(encoding="utf-8-sig")
        self.kith("set", "monster", "Health.max", "40")
        self.kith("set", "wolf", "Beast",
                  "{drops: [{item: coin, odds: 1}], holds: {water: 2}, effect: {Heal: {by: 2}}}")
        mended = text
        for old, new in (("Health.max", "most"), ("Health", "Life"), ("goblin", "imp"),
                         ("coin", "gold"), ("water", "aqua"), ("Effect.Heal", "Mend")):
            self.kith("rename", old, new)
            mended = mended.replace("." + old.split(".")[1] if "." in old else old,
                                    "." + new if "." in old else new)
        for version in (text, mended):
            self.assertEqual(self.json(*self.sheet(version), "--dry-run")["cells"], 0)
        self.kith(*self.sheet(text.replace("goblin,30", "goblin,31")))
        self.assertEqual(self.component("imp", "Life")["most"], 31)
        self.assertIn("row above", self.refused(*self.sheet("id,Life.most\nimp,1\ngoblin,1\n")))

    def test_a_sheet_of_records_follows_renames(self):
        self.kith("table", "--record", "Reagent", "boils", "-o", "../a.csv")
        self.kith("set", "water", "boils", "90", "--record", "Reagent")
        self.kith("rename", "water", "aqua")
        self.kith("rename", "Reagent.boils", "fumes")
        words = self.sheet("id,fumes\naqua,99\nbrine,99\n")
        self.assertEqual(self.changes(*words, "--record", "Reagent"), [])

    def test_a_rename_that_cannot_be_followed_is_warned_of(self):
        self.kith("table", "Health.max", "-o", "../a.csv")
        self.kith("rename", "Health.max", "most", "--no-formerly")
        self.kith("rename", "cub", "pup", "--no-formerly")
        said = self.kith(*self.sheet("id,Health.most\npup,8\n")).stderr
        self.assertIn("new name for 'Health.max'", said)
        self.assertIn("new name for 'cub'", said)

    def test_a_column_that_is_named_twice_comes_once(self):
        text = self.output("table", "Health.regen", "Health", "Health.max")
        self.assertEqual(text.splitlines()[0], "id,Health.regen,Health.max")
        self.assertEqual(self.changes(*self.sheet(text)), [])

    def test_a_records_field_may_be_called_id(self):
        self.write("schemas/ore.yaml", "{record: Ore, fields: {id: i32}}")
        self.write("data/ore.yaml", "{record: Ore, id: tin, fields: {id: 1}}")
        self.kith("table", "--record", "Ore", "-o", "../a.csv")
        self.kith("set", "tin", "id", "2", "--record", "Ore")
        self.assertEqual(self.changes("table", "--import", "../a.csv", "--record", "Ore"), [])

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

    def names(self, *texts):
        """Exports a definition for each of these names, and gives their cells."""
        items = [{"id": f"n_{number:02}", "extends": "cub", "components": {"Beast": {"name": text}}}
                 for number, text in enumerate(texts)]
        self.write("data/names.json", json.dumps(items))
        self.kith("table", "Beast.name", "--extends", "cub", "-o", "../a.csv")
        lines = (self.outside / "a.csv").read_text(encoding="utf-8-sig").splitlines()
        return [row[1] for row in csv.reader(lines[1:])]

    def test_text_that_a_spreadsheet_would_convert_is_guarded(self):
        guarded = ["1-2", "50%", "1:30", "3/4", "007", "1E5", "(5)", "$5", "SEPT2", "2 mars", "True",
                   "\uff11\uff12", "'tis", "'1-2"]
        plain = ["Wolf", "orc2", "Rank 2", "e1", "orc_2", "#112233", "sprites/orc2.png"]
        self.assertEqual(self.names(*guarded, *plain), ["'" + text for text in guarded] + plain)
        self.assertEqual(self.changes("table", "--import", "../a.csv"), [])
        # Some spreadsheets take the guard away.
        rows = "".join(f"n_{number:02},{text}\n" for number, text in enumerate(guarded))
        self.assertEqual(self.changes(*self.sheet("id,Beast.name\n" + rows)), [])

    def test_an_edit_of_guarded_text_is_taken_as_typed(self):
        for before, cell, after in [
            ("007", "7", "7"),
            ("1-2", "'1-3", "1-3"),
            ("2 up", "'two up", "two up"),
            ("Okt 5", "'Okt-05", "Okt-05"),
            ("sword-1.png", "axe-2.png", "axe-2.png"),
            ("Wave: 1", "Wave: 2", "Wave: 2"),
            ("Wolf", "'tis", "'tis"),
        ]:
            self.names(before)
            self.kith(*self.sheet(f"id,Beast.name\nn_00,{cell}\n"))
            self.assertEqual(self.component("n_00", "Beast")["name"], after)

    def test_what_may_be_a_conversion_of_unguarded_text_is_refused(self):
        for typed, resaved in [("1-2", "02-Jan"), ("50%", "50.00%"), ("1:30", "01:30:00 AM"),
                               ("Okt 5", "05. Okt")]:
            self.names("Wolf")
            self.kith(*self.sheet(f"id,Beast.name\nn_00,{typed}\n"))
            error = self.refused(*self.sheet(f"id,Beast.name\nn_00,{resaved}\n"))
            self.assertIn(f"what a spreadsheet made of '{typed}'", error)
        for cell in ("Rank 2", "Rank 10", "1d6", "'02-Jan"):
            self.kith(*self.sheet(f"id,Beast.name\nn_00,{cell}\n"))
            self.assertEqual(self.component("n_00", "Beast")["name"], cell.lstrip("'"))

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
        self.assertIn("thousands", self.refused(*self.sheet('id,Health.max\nwolf,"8,000"\n')))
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
