"""watch."""

import json
import signal
import subprocess
import threading
import unittest

from support import COIN, GOBLIN, HOT_RELOAD, KITH, MONSTERS, TYPO, ProjectTest, environment


@unittest.skipUnless(HOT_RELOAD, "built without hot reload")
class WatchTest(ProjectTest):
    def start(self, *words):
        self.process = self.enter(
            subprocess.Popen(
                [KITH, "watch", *words],
                cwd=self.project,
                env=environment(),
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                encoding="utf-8",
            )
        )
        self.addCleanup(self.process.kill)
        # A line that never comes then fails the test instead of hanging it.
        watchdog = threading.Timer(60, self.process.kill)
        watchdog.start()
        self.addCleanup(watchdog.cancel)

    def enter(self, process):
        self.addCleanup(process.__exit__, None, None, None)
        return process

    def report(self):
        return json.loads(self.process.stdout.readline())

    def lines(self, count):
        return "".join(self.process.stdout.readline() for _ in range(count))

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        errors = self.process.communicate()[1]
        self.assertEqual(self.process.returncode, 0, errors)
        return errors

    def test_an_edit_an_error_and_a_recovery(self):
        self.start("goblin", "goblin", "--format=json")
        entities = {"goblin": GOBLIN}
        self.assertEqual(
            self.report(), {"ok": True, "changed": [], "diagnostics": [], "entities": entities}
        )

        self.write("data/monsters.yaml", MONSTERS.replace("max: 20", "max: lots"))
        report = self.report()
        self.assertEqual(
            (report["ok"], report["changed"], report["entities"]), (False, [], entities)
        )
        self.assertEqual([d["code"] for d in report["diagnostics"]], ["wrong-type"])

        self.write("data/monsters.yaml", MONSTERS.replace("max: 20", "max: 40"))
        report = self.report()
        self.assertEqual((report["ok"], report["changed"]), (True, ["goblin", "monster"]))
        self.assertEqual(report["entities"]["goblin"]["components"]["Health"]["max"], 60)
        self.assertEqual(self.stop(), "")

    def test_a_project_that_is_broken_at_the_start(self):
        self.write("data/rat.yaml", TYPO)
        self.start("coin", "--format=json", "--poll")
        report = self.report()
        self.assertEqual((report["ok"], report["entities"]), (False, {}))
        self.write("data/rat.yaml", "id: rat\n")
        self.assertEqual(self.report()["entities"], {"coin": COIN})
        self.stop()

    def test_an_instance_outlives_its_definition(self):
        self.write("data/rat.yaml", "id: rat\ncomponents: {Health: {max: 3}}\n")
        self.start("rat", "--format=json")
        entities = self.report()["entities"]
        self.write("data/rat.yaml", "id: mouse\n")
        report = self.report()
        self.assertEqual((report["changed"], report["entities"]), (["mouse", "rat"], entities))
        self.assertEqual([d["severity"] for d in report["diagnostics"]], ["warning"])
        self.stop()

    def test_text_says_what_changed(self):
        self.start()
        self.assertEqual(self.lines(2), "watching . (Ctrl+C stops)\nloaded 3 definitions\n")
        edited = MONSTERS.replace("1.5}}", "2}}\n    $remove: [Enemy]")
        edited = edited.replace("hand: 1", "hand: 2")
        edited = edited.replace("[..]}}}", "[..]}, Enemy: {}}}\n    hat: {}")
        self.write("data/monsters.yaml", edited + "- id: imp\n")
        self.assertEqual(
            self.lines(7),
            "reloaded: 2 definitions changed\n"
            "  goblin: Health.max 30 -> 40\n"
            "  goblin: Wields(dagger).hand 1 -> 2\n"
            "  goblin: Enemy removed\n"
            "  goblin/dagger: Enemy added\n"
            "  goblin/hat: added\n"
            "  imp: added\n",
        )
        self.write("data/rat.yaml", TYPO)
        self.assertEqual(self.lines(1), "not reloaded: 1 error\n")
        self.assertIn("data/rat.yaml:3:3: error: ", self.stop())

    def test_records_and_modes_are_told_of(self):
        text = "- {record: Gas, id: air, fields: {weight: 1}}\n- {id: imp, modes: {shy: {}}}\n"
        self.write("schemas/gas.yaml", "- {record: Gas, fields: {weight: i32}}\n")
        self.write("data/imp.yaml", text)
        self.start()
        self.lines(2)
        self.write("data/imp.yaml", text.replace("1", "2").replace("shy", "bold"))
        self.assertEqual(
            self.lines(4),
            "reloaded: 1 record and 1 definition changed\n"
            "  air: Gas.weight 1 -> 2\n"
            "  imp: mode bold added\n"
            "  imp: mode shy removed\n",
        )
        self.stop()

    def test_what_no_edit_can_mend_ends_it_at_once(self):
        self.assertIn("did you mean 'goblin'?", self.refusal("watch", "gobiln"))
        self.assertIn("nowhere", self.refusal("watch", "-p", "nowhere"))
        self.assertIn("needs a project's folder", self.refusal("watch", "-p", "data/items.json"))


@unittest.skipIf(HOT_RELOAD, "built with hot reload")
class NotBuiltTest(ProjectTest):
    def test_it_says_so(self):
        self.assertIn("KITH_HOT_RELOAD was off", self.refusal("watch"))
