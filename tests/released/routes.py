"""Asks the inspector of `kith serve`, and notes the keys and types of its answers.

The first line of routes.txt is "serve: arguments". Each other is "NAME: METHOD ROUTE [JSON]", where WORLD is the
world's id, and ENTITY and EDIT are what the last POST to give one gave. Values are left out: many are handles or sizes.
"""

import json
import signal
import subprocess
from collections.abc import Iterator
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from release import SECONDS, read_commands


def shape(value: Any, path: str) -> Iterator[str]:
    """A line for each part, with all the items of a list under one path."""
    yield f"{path} {'number' if type(value) in (int, float) else type(value).__name__}"
    if isinstance(value, dict):
        for key, part in value.items():
            yield from shape(part, f"{path}.{key}")
    elif isinstance(value, list):
        for item in value:
            yield from shape(item, f"{path}[]")


def ask(server: dict[str, str], method: str, route: str, body: str) -> tuple[int, Any]:
    with closing(HTTPConnection(urlsplit(server["url"]).netloc, timeout=SECONDS)) as connection:
        connection.request(method, f"/api{route}", body or None,
                           {"Authorization": f"Bearer {server['token']}", "Content-Type": "application/json"})
        response = connection.getresponse()
        return response.status, json.load(response)


def ask_all(server: dict[str, str], requests: dict[str, list[str]]) -> Iterator[str]:
    known = {"WORLD": ask(server, "GET", "/worlds", "")[1]["worlds"][0]["id"]}
    for name, (method, route, *body) in requests.items():
        route = "/".join(str(known.get(part, part)) for part in route.split("/"))
        status, answer = ask(server, method, route, " ".join(body))
        if method == "POST":
            known.update({word: answer[key] for word, key in (("ENTITY", "entity"), ("EDIT", "id")) if key in answer})
        yield from shape(answer, f"{name} {status} ")


def run_routes(kith: str, folder: Path) -> set[str]:
    """The lines of routes.out. The requests may edit the files in `folder`."""
    requests = read_commands(folder / "routes.txt")
    command = [kith, "serve", *requests.pop("serve"), "--format", "json"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            assert process.stdout
            lines = set(ask_all(json.loads(process.stdout.readline()), requests))
        finally:
            process.send_signal(signal.SIGINT)
            process.communicate(timeout=SECONDS)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return lines
