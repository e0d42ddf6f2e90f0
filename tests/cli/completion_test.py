import os
import shutil
import subprocess
import unittest

from support import KITH, ProjectTest, environment

BASH = """
source <(kith completion bash)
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
        self.assertFalse((self.project / "ran").exists())

    def test_bash(self):
        self.check("bash", "-c", BASH, "bash")

    @unittest.skipUnless(shutil.which("fish"), "no fish")
    def test_fish(self):
        self.check("fish", "--no-config", "-c", FISH, "--")

    @unittest.skipUnless(shutil.which("zsh"), "no zsh")
    def test_zsh(self):
        self.check("zsh", "-fc", ZSH, "zsh")
