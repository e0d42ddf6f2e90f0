"""Freezes a release: records what its own build makes of the programs and projects in VERSION/game.

Copy the last release's game/ there first, without stored/ and *.out, and add what is new. Needs clang, pkg-config
and a build with every optional part.
"""

import argparse
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from api import list_api
from release import CHECKSUMS, HERE, checksums, is_loose, read_commands, run_command, run_program
from routes import run_routes


def copy_examples(source: Path, folder: Path) -> None:
    """The manual's programs, and the README's with the sample game that it loads."""
    shutil.copytree(source / "docs/examples", folder / "examples", dirs_exist_ok=True)
    for name in ("schemas", "data"):
        shutil.copytree(source / name, folder / "readme" / name, dirs_exist_ok=True)
    shutil.copy(source / "kith.yaml", folder / "readme")
    program = re.findall(r"\n```c\n(.*?)```", (source / "README.md").read_text("utf-8"), re.DOTALL)[0]
    (folder / "readme/readme.c").write_text(program, "utf-8")


def record_program(program: Path, source: Path, build: Path, scratch: Path) -> None:
    """Runs it in place, so that the saves which it writes stay."""
    libraries = [str(build / "src/inspector/libkith_inspector.a")]
    libraries += [str(build / f"src/libkith_{name}.a") for name in ("reload", "loader", "runtime")]
    libraries += subprocess.check_output(["pkg-config", "--libs", "libcjson", "libcyaml", "yaml-0.1",
                                          "libmicrohttpd"], text=True).split()
    compiler = ["clang++", "-std=c++17"] if program.suffix == ".cpp" else ["clang", "-std=c17"]

    def output(hot_reload: int) -> str:
        subprocess.run([*compiler, f"-DKITH_HOT_RELOAD={hot_reload}", f"-I{source}/include",
                        f"-I{program.parent}/stored", str(program), *libraries, "-lm", "-pthread",
                        "-o", str(scratch / "program")], check=True)
        return run_program([str(scratch / "program")], program.parent, source / "include")

    printed = output(1)
    if is_loose(program):
        return
    program.with_suffix(".out").write_text(printed, "utf-8")
    if "<kith/reload.h>" in program.read_text("utf-8"):
        program.with_suffix(".no-reload.out").write_text(output(0), "utf-8")


def freeze(folder: Path, source: Path, build: Path, scratch: Path) -> None:
    kith, game = str(build / "kith"), folder / "game"
    copy_examples(source, folder)
    (folder / "api.txt").write_text(list_api(source / "include"), "utf-8")
    for name, arguments in read_commands(game / "stored.txt").items():
        subprocess.run([kith, *arguments, "-o", f"stored/{name}"], cwd=game, check=True)
    for program in sorted(folder.glob("*/*.c")) + sorted(folder.glob("*/*.cpp")):
        record_program(program, source, build, scratch)
    shutil.copytree(game, scratch / "game")
    (folder / "commands").mkdir(exist_ok=True)
    for name, arguments in read_commands(game / "commands.txt").items():
        (folder / f"commands/{name}.json").write_text(run_command(kith, arguments, scratch / "game"), "utf-8")
    answers = run_routes(kith, shutil.copytree(game, scratch / "served"))
    (folder / "routes.out").write_text("".join(f"{line}\n" for line in sorted(answers)), "utf-8")
    (folder / CHECKSUMS).write_text(checksums(folder), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, help="a checkout of the release")
    parser.add_argument("build", type=Path, help="its default build, with static libraries")
    options = parser.parse_args()
    source, build = options.source.resolve(), options.build.resolve()
    folder = HERE / subprocess.check_output([build / "kith", "--version"], text=True).split()[-1]
    if (folder / CHECKSUMS).exists():
        parser.error(f"{folder} is frozen already")
    if not (folder / "game").is_dir():
        parser.error(f"there is no {folder / 'game'}: copy the last release's, and add what is new")
    with tempfile.TemporaryDirectory() as scratch:
        freeze(folder, source, build, Path(scratch))


if __name__ == "__main__":
    main()
