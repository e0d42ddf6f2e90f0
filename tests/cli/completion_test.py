import os
import shutil
import subprocess
import unittest

from support import KITH, ProjectTest, environment

BASH = """
source <(kith completion bash)
words=()
for word; do  # as readline cuts them
    [[ $word == *=* ]] && words+=("${word%%=*}" = "${word#*=}") || words+=("$word")
done
set -- "${words[@]}"
COMP_WORDS=(kith "$@") COMP_CWORD=$#
_kith kith "${COMP_WORDS[$#]}" "${COMP_WORDS[$# - 1]}"
printf '%s\\n' "${COMPREPLY[@]}"
"""

FISH = 'kith completion fish | source; complete -C "kith $argv" | cut -f1'

# The completion system runs only at a prompt, so this types at one and prints what it would offer.
ZSH = """
zmodload zsh/zpty
zpty shell zsh -f
zpty -w shell 'autoload compinit; compinit -uD; source <(kith completion zsh)'
zpty -w shell 'compadd() { [[ ${@[(I)-[ODA]]} != 0 ]] && { builtin compadd "$@"; return }
    local -a found; builtin compadd -O found "$@"; print -rl -- "" MATCH:${^found} }'
zpty -w shell 'comppostfuncs=(finish); finish() { print FINI""SHED }'
zpty -wn shell "kith $*"$'\\t'
zpty -r shell text '*FINISHED*'
print -rl -- ${(u)${(M)${(f)${text//$'\\r'}}:#MATCH:*}#MATCH:}
"""


class CompletionTest(ProjectTest):
    def check(self, *shell):
        self.write("data/odd.yaml", "id: 'go$(true>ran)'\n")
        path = os.path.dirname(KITH) + os.pathsep + os.environ["PATH"]

        def offers(*words):
            done = subprocess.run(
                [*shell, *words], cwd=self.project, env=environment(PATH=path, HOME=self.outside),
                capture_output=True, encoding="utf-8", timeout=60, check=True,
            )  # fmt: skip
            return done.stdout.split()

        self.assertEqual(offers("ren"), ["rename"])
        self.assertEqual(offers("set", "--dry"), ["--dry-run"])
        self.assertEqual(offers("diff", "--format", "m"), ["markdown"])
        self.assertIn("goblin", offers("show", "go"))
        self.assertEqual(offers("list", "--extends", "mon"), ["monster"])

        self.write("../far/schemas/a.yaml", "record: Ore\n")
        self.write("../far/data/a.yaml", "[{id: zinc}, {record: Ore, id: zircon}]\n")
        (self.outside / "far off").symlink_to("far")
        for project in ("-p ~/far", "-p../far", "--project=../far"):
            self.assertEqual(offers("show", *project.split(), "z"), ["zinc"], project)
        for project in ("'../far off'", '"../far off"', "~/far\\ off"):
            self.assertEqual(offers("show", "-p", project, "z"), ["zinc"], project)
        for record in ("--record Ore", "--record=Ore"):
            self.assertEqual(offers("show", "-p", "../far", *record.split(), "z"), ["zircon"])
        offers("show", "-p", "'$(true>ran)'", "z")
        self.assertFalse((self.project / "ran").exists())

    def test_bash(self):
        self.check("bash", "-c", BASH, "bash")

    @unittest.skipUnless(shutil.which("fish"), "no fish")
    def test_fish(self):
        self.check("fish", "--no-config", "-c", FISH, "--")

    @unittest.skipUnless(shutil.which("zsh"), "no zsh")
    def test_zsh(self):
        self.check("zsh", "-fc", ZSH, "zsh")
