#!/usr/bin/env python3
"""Runs clang-tidy once on each C and C++ file of this checkout that a build compiles.

usage: tidy.py BUILD_FOLDER JOBS
"""

import json
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def is_ours(file: Path) -> bool:
    tops = [ROOT / top for top in ("src", "tests", "tools", "docs")]
    frozen = any(file.is_relative_to(folder) for folder in ROOT.glob("tests/released/[0-9]*"))
    return file.suffix in (".c", ".cpp") and any(file.is_relative_to(top) for top in tops) and not frozen


def tidy(database: str, file: str) -> bool:
    done = subprocess.run(["clang-tidy", "--quiet", "-p", database, file], capture_output=True, text=True)
    if done.returncode:
        print(done.stdout or done.stderr, file=sys.stderr, flush=True)
    return done.returncode == 0


def main(build: str, jobs: str) -> int:
    commands = json.loads(Path(build, "compile_commands.json").read_text(encoding="utf-8"))
    by_file = {command["file"]: command for command in commands if is_ours(Path(command["file"]).resolve())}
    with tempfile.TemporaryDirectory() as database, ThreadPoolExecutor(int(jobs)) as pool:
        Path(database, "compile_commands.json").write_text(json.dumps(list(by_file.values())), encoding="utf-8")
        passed = list(pool.map(partial(tidy, database), by_file))
    print(f"{sum(passed)} of {len(passed)} files are clean")
    return 0 if passed and all(passed) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
