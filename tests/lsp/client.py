"""A small client of the `kith lsp` that $KITH names. Under Wine, URIs have a drive."""

import json
import os
import queue
import subprocess
import threading
from pathlib import Path
from urllib.parse import quote

ROOT = Path(__file__).resolve().parents[2]
KITH = os.path.abspath(os.environ.get("KITH", ROOT / "build" / "kith"))
DRIVE = "z" if os.environ.get("KITH_UNDER_WINE") == "1" else None

CAPABILITIES = {
    "workspace": {"workspaceEdit": {"documentChanges": True}},
    "textDocument": {
        "hover": {"contentFormat": ["markdown"]},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}},
        "rename": {"prepareSupport": True},
        "publishDiagnostics": {"relatedInformation": True},
    },
}


def uri_of(path):
    return "file://" + quote(f"/{DRIVE}:{path}" if DRIVE else str(path))


def position_of(text, offset, encoding="utf-16"):
    before = text[:offset].split("\n")
    unit = {"utf-8": 1, "utf-16": 2, "utf-32": 4}[encoding]
    codec = encoding if unit == 1 else encoding + "-le"
    return {"line": len(before) - 1, "character": len(before[-1].encode(codec)) // unit}


def offset_of(text, position):
    lines = text.split("\n")
    start = lines[position["line"]].encode("utf-16-le")[:2 * position["character"]].decode("utf-16-le")
    return sum(len(line) + 1 for line in lines[:position["line"]]) + len(start)


def text_at(text, span):
    return text[offset_of(text, span["start"]):offset_of(text, span["end"])]


def edited(text, edits):
    for edit in reversed(edits):
        span = edit["range"]
        text = text[:offset_of(text, span["start"])] + edit["newText"] + text[offset_of(text, span["end"]):]
    return text


class Client:
    def __init__(self, folder, *arguments):
        self.folder = Path(folder)
        self.process = subprocess.Popen([KITH, "lsp", *arguments], cwd=folder,
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.messages = queue.Queue()
        self.diagnostics = {}
        self.logged = []
        self.versions = {}
        self.count = 0
        threading.Thread(target=self.listen, daemon=True).start()

    def listen(self):
        """Anything but a message on standard output ends this, and so fails the test."""
        try:
            while header := self.process.stdout.readline():
                name, length = header.split(b": ")
                assert name == b"Content-Length" and length.endswith(b"\r\n")
                assert self.process.stdout.readline() == b"\r\n"
                self.messages.put(json.loads(self.process.stdout.read(int(length)).decode()))
        finally:
            self.messages.put(None)

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def send(self, message):
        body = message if isinstance(message, bytes) else json.dumps(message).encode()
        self.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    def receive(self):
        message = self.messages.get(timeout=120)
        assert message, "the server has ended"
        if message.get("method") == "textDocument/publishDiagnostics":
            self.diagnostics[self.name_of(message["params"]["uri"])] = message["params"]["diagnostics"]
        elif message.get("method") == "window/logMessage":
            self.logged.append(message["params"]["message"])
        return message

    def response(self):
        while "id" not in (message := self.receive()):
            pass
        return message

    def notify(self, method, params=None):
        self.send({"jsonrpc": "2.0", "method": method, "params": params or {}})

    def ask(self, method, params=None):
        self.count += 1
        self.send({"jsonrpc": "2.0", "id": self.count, "method": method, "params": params or {}})
        response = self.response()
        assert response["id"] == self.count, response
        return response

    def request(self, method, params=None):
        response = self.ask(method, params)
        assert "result" in response, response
        return response["result"]

    def initialize(self, root="", capabilities=None):
        result = self.request("initialize", {
            "processId": None,
            "rootUri": None if root is None else self.uri(root),
            "capabilities": CAPABILITIES if capabilities is None else capabilities})
        self.notify("initialized")
        return result["capabilities"]

    def uri(self, name):
        return uri_of(self.folder / name)

    def name_of(self, uri):
        base = self.uri("") + "/"
        return uri[len(base):] if uri.lower().startswith(base.lower()) else uri

    def document(self, name):
        return {"textDocument": {"uri": self.uri(name)}}

    def change(self, name, *changes):
        self.versions[name] += 1
        self.notify("textDocument/didChange", {"textDocument": {"uri": self.uri(name), "version": self.versions[name]},
                                               "contentChanges": changes})

    def put(self, name, text):
        if name in self.versions:
            self.change(name, {"text": text})
        else:
            self.versions[name] = 1
            self.notify("textDocument/didOpen",
                        {"textDocument": {"uri": self.uri(name), "languageId": "yaml", "version": 1, "text": text}})

    def close(self, name):
        del self.versions[name]
        self.notify("textDocument/didClose", self.document(name))

    def problems(self):
        """The codes in each file. The server publishes before it answers."""
        self.request("workspace/symbol", {"query": "no such name"})
        return {name: [one["code"] for one in found] for name, found in self.diagnostics.items() if found}

    def end(self):
        self.process.stdin.close()
        status = self.process.wait(timeout=120)
        while self.messages.get(timeout=120):
            pass
        self.process.stdout.close()
        return status
