"""What a release's folder holds, and how its programs and commands are run.

examples/, readme/, game/   programs, each run in its folder: NAME.c or NAME.cpp prints NAME.out, or
                            in a build without hot reload NAME.no-reload.out if there is one
game/loose.txt              "FOLDER/FILE: why": programs that print what may change, and need only succeed
game/stored.txt             "FILE: arguments": how `kith` wrote the headers, packs and sheets in game/stored/
game/commands.txt           "NAME: arguments": run in this order on a copy of game/, each gave commands/NAME.json
game/routes.txt             requests to the inspector, whose answers had the keys in routes.out; see routes.py
api.txt                     the public names; see api.py
SHA256SUMS                  of all the other files
"""

import hashlib
import json
import re
import signal
import subprocess
import threading
from pathlib import Path

HERE = Path(__file__).resolve().parent
CHECKSUMS = "SHA256SUMS"
SECONDS = 60


def releases() -> list[Path]:
    """The frozen folders, oldest first."""
    folders = (path.parent for path in HERE.glob(f"[0-9]*/{CHECKSUMS}"))
    return sorted(folders, key=lambda folder: [int(part) for part in folder.name.split(".")])


def checksums(folder: Path) -> str:
    names = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
    return "".join(f"{hashlib.sha256((folder / name).read_bytes()).hexdigest()}  {name}\n"
                   for name in names if name != CHECKSUMS)


def read_commands(path: Path) -> dict[str, list[str]]:
    lines = (line.split(": ", 1) for line in path.read_text("utf-8").splitlines())
    return {name: arguments.split() for name, arguments in lines}


def is_loose(program: Path) -> bool:
    loose = program.parent.parent / "game/loose.txt"
    return loose.exists() and f"{program.parent.name}/{program.name}" in read_commands(loose)


def run_program(command: list[str], folder: Path, include: Path) -> str:
    """What it prints, with the name of a status in place of its text, whose wording may change."""
    output = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8", check=True,
                            timeout=SECONDS).stdout
    for name, text in re.findall(r'X\((KITH_\w+),[\s\\]*"(.*)"\)', (include / "kith/types.h").read_text("utf-8")):
        output = output.replace(f": {text}\n", f": <{name}>\n")
    return output


def first_json(text: str) -> str:
    """The JSON that the text starts with, as printed. Usage errors are text, and give null."""
    return text[:json.JSONDecoder().raw_decode(text)[1]] if text.startswith(("{", "[")) else "null"


def run_command(kith: str, arguments: list[str], folder: Path) -> str:
    """One JSON object of the exit status and both streams. `watch` gets Ctrl+C after its first line."""
    with subprocess.Popen([kith, *arguments, "--format", "json"], cwd=folder, encoding="utf-8",
                          stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        deadline = threading.Timer(SECONDS, process.kill)
        deadline.start()
        first_line = ""
        if arguments[0] == "watch" and process.stdout:
            first_line = process.stdout.readline()
            process.send_signal(signal.SIGINT)
        output, errors = process.communicate()
        deadline.cancel()
    # A sanitizer's report exits with 1, as errors in the data do.
    if re.search(r"Sanitizer|runtime error:", errors):
        raise RuntimeError(errors)
    return (f'{{"status": {process.returncode},\n"stdout": {first_json(first_line + output)},\n'
            f'"stderr": {first_json(errors)}}}\n')
