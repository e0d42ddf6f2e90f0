// Every feature once, through the library that VS Code's client is built on.
"use strict";

const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const { pathToFileURL } = require("node:url");
const lsp = require("vscode-languageserver-protocol/node");
const { Range } = lsp;

const server = spawn("kith", ["lsp", "--stdio"], { stdio: ["pipe", "pipe", "inherit"] });
const connection = lsp.createProtocolConnection(server.stdout, server.stdin);
const ask = (kind, params) => connection.sendRequest(kind.type, params);
const tell = (kind, params) => connection.sendNotification(kind.type, params);
const uriOf = (name) => pathToFileURL(`my game/${name}`).href;

const uri = uriOf("data/goblin.json");
const text = fs.readFileSync("my game/data/goblin.json", "utf8");
const textDocument = { uri };
const at = (word) => ({ textDocument, position: { line: 0, character: text.indexOf(word) + 1 } });
const rangeOf = (word) => Range.create(0, text.indexOf(word), 0, text.indexOf(word) + word.length);

function published(version) {
    return new Promise((resolve) => connection.onNotification(lsp.PublishDiagnosticsNotification.type, (params) => {
        if (params.uri === uri && params.version === version) {
            resolve(params.diagnostics);
        }
    }));
}

async function start() {
    connection.listen();
    await assert.rejects(ask(lsp.HoverRequest, at("max")), { code: lsp.ErrorCodes.ServerNotInitialized });
    const { capabilities } = await ask(lsp.InitializeRequest, {
        processId: process.pid,
        rootUri: null,
        workspaceFolders: [{ uri: pathToFileURL(".").href, name: "work" }],
        capabilities: {
            workspace: { workspaceEdit: { documentChanges: true } },
            textDocument: {
                hover: { contentFormat: [lsp.MarkupKind.Markdown] },
                codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: [lsp.CodeActionKind.QuickFix] } } },
            },
        },
    });
    assert.equal(capabilities.textDocumentSync.change, lsp.TextDocumentSyncKind.Incremental);
    await tell(lsp.InitializedNotification, {});
    tell(lsp.DidOpenTextDocumentNotification, { textDocument: { uri, languageId: "json", version: 1, text } });
    assert.deepEqual(await published(1), []);
}

async function look() {
    const hover = await ask(lsp.HoverRequest, at("max"));
    assert.ok(lsp.Hover.is(hover));
    assert.match(hover.contents.value, /The most\.[^]*max = 7[^]*was 20/);
    assert.deepEqual(await ask(lsp.DefinitionRequest, at("monster")),
        lsp.Location.create(uriOf("data/monsters.yaml"), Range.create(0, 6, 0, 13)));
    assert.equal((await ask(lsp.ReferencesRequest, { ...at("max"), context: { includeDeclaration: true } })).length, 3);
    assert.equal((await ask(lsp.DocumentSymbolRequest, { textDocument }))[0].name, "goblin");
    assert.equal((await ask(lsp.WorkspaceSymbolRequest, { query: "heal" }))[0].kind, lsp.SymbolKind.Class);

    const monsters = { uri: uriOf("data/monsters.yaml") };
    const [swatch] = await ask(lsp.DocumentColorRequest, { textDocument: monsters });
    assert.deepEqual(swatch.color, lsp.Color.create(1, 0, 0, 1));
    assert.equal((await ask(lsp.ColorPresentationRequest, { textDocument: monsters, ...swatch }))[0].label, "#ff0000");

    assert.deepEqual((await ask(lsp.PrepareRenameRequest, at("max"))).range, rangeOf("max"));
    const edit = await ask(lsp.RenameRequest, { ...at("max"), newName: "top" });
    assert.equal(edit.documentChanges.filter(lsp.TextDocumentEdit.is).length, 3);
    await assert.rejects(ask(lsp.RenameRequest, { ...at("max"), newName: "tint" }), { code: lsp.LSPErrorCodes.RequestFailed });
}

async function type() {
    const change = (version, one) =>
        tell(lsp.DidChangeTextDocumentNotification, { textDocument: { uri, version }, contentChanges: [one] });
    change(2, { range: rangeOf("max"), text: "limit" });
    const diagnostics = await published(2);
    assert.ok(lsp.Diagnostic.is(diagnostics[0]));
    const [action] = await ask(lsp.CodeActionRequest, { textDocument, range: diagnostics[0].range, context: { diagnostics } });
    assert.ok(lsp.CodeAction.is(action) && action.isPreferred);

    change(3, { text: text.slice(0, text.indexOf("max") + 1) });
    assert.equal((await published(3))[0].code, "syntax");
    const [item] = (await ask(lsp.CompletionRequest, at("max"))).items;
    assert.deepEqual([item.kind, item.textEdit.newText], [lsp.CompletionItemKind.Field, 'max": ']);
}

async function main() {
    await start();
    await look();
    await type();
    await assert.rejects(connection.sendRequest("kith/none"), { code: lsp.ErrorCodes.MethodNotFound });
    await connection.sendRequest(lsp.ShutdownRequest.type);
    connection.sendNotification(lsp.ExitNotification.type);
    assert.deepEqual(await once(server, "exit"), [0, null]);
}

function fail(reason) {
    console.error(reason);
    server.kill();
    process.exit(1);
}

const timer = setTimeout(fail, 60000, "no answer");
main().then(() => clearTimeout(timer), fail);
