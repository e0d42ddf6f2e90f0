// Starts `kith lsp`, which does all the work.
/* eslint-env node */
/// <reference path="modules.d.ts" />
"use strict";

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {InstanceType<typeof LanguageClient> | undefined} */
let client;

/** @returns {Promise<void>} */
async function deactivate() {
    const stopping = client;
    client = undefined;
    if (stopping?.isRunning()) {
        await stopping.dispose();
    }
}

/** @returns {Promise<void>} */
async function restart() {
    await deactivate();
    const settings = vscode.workspace.getConfiguration("kith");
    /** @type {string[]} */
    const further = settings.get("arguments", []);
    client = new LanguageClient(
        "kith",
        "Kith",
        { command: settings.get("path", "kith"), args: ["lsp", ...further] },
        { documentSelector: [{ scheme: "file", pattern: "**/*.{yaml,yml,json,jsonc,YAML,YML,JSON,JSONC}" }] },
    );
    await client.start();
}

/**
 * @param {vscode.ExtensionContext} context
 * @returns {Promise<void>}
 */
function activate(context) {
    context.subscriptions.push(
        vscode.commands.registerCommand("kith.restart", restart),
        vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration("kith") && restart()),
    );
    return restart();
}

module.exports = { activate, deactivate };
